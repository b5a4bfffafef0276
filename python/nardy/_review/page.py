"""Reviews as pages that need no other file. The browser draws them from data, with the scripts
that `nardy serve` uses.
"""

from __future__ import annotations

import base64
import json
import re
import zlib
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from nardy._review import page_data, wording
from nardy._support.page_files import PAGE_FOLDER

if TYPE_CHECKING:
    from nardy._review.report import Review

MARK = '<meta name="generator" content="nardy">'

_IMPORT = re.compile(r'(?m)^import \{[^}]*\} from "([./\w]+\.js)";\n')


def review_page(review: Review) -> str:
    names, score = wording.names(review), review.score
    title = f"{names[0]} {score[0]}\u2013{score[1]} {names[1]}"
    return page(title, {"review": page_data.review_data(review)}, review.summary())


def page(title: str, data: page_data.Data, text: str) -> str:
    """`text` is for a reader without JavaScript."""
    packed = zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>
{_source("styles/base.css")}{_source("styles/report.css")}</style>
</head>
<body>
<noscript><pre>{escape(text)}</pre></noscript>
<script id="data" type="application/octet-stream">{base64.b64encode(packed).decode()}</script>
<script type="module">
{_bundle(PAGE_FOLDER / "standalone.js", set())}</script>
</body>
</html>
"""


def _source(name: str) -> str:
    return (PAGE_FOLDER / name).read_text(encoding="utf-8")


def _bundle(module: Path, included: set[Path]) -> str:
    """A module after those that it imports. They share one scope, so their names must differ."""
    if module in included:
        return ""
    included.add(module)
    source = module.read_text(encoding="utf-8")
    others = [(module.parent / name).resolve() for name in _IMPORT.findall(source)]
    imported = "".join(_bundle(other, included) for other in others)
    return imported + re.sub(r"(?m)^export ", "", _IMPORT.sub("", source))
