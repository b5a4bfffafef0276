"""Reviews as pages that need no other file. The browser draws them from data, with the scripts
that `nardy serve` uses.
"""

import base64
import os
import re
import zlib
from contextlib import suppress
from html import escape
from pathlib import Path

from nardy import _core
from nardy._support.errors import NardyError
from nardy._support.page_files import PAGE_FOLDER

_STYLES = ("styles/base.css", "styles/report.css")
_GENERATOR = '<meta name="generator" content="nardy">'
_INDEX_TITLE = re.compile(rb"<title>[0-9]+ reviews?</title>")
_MARK = re.compile(rb"<!-- nardy match ([^\s<]+) (review[^\s<]*) -->\s*$")
_LONGEST_MARK = 1 << 22
_IMPORT = re.compile(r'(?m)^import \{[^}]*\} from "([./\w]+\.js)";\n')


def review_page(review: _core.Review, depth: int, deep: bool) -> str:
    """Its last line says which match it is of, and with how much effort that was judged."""
    job = _core.job_name(depth, deep)
    return f"{page(*review.page())}<!-- nardy match {_core.Identity(review, '').text()} {job} -->\n"


def is_page_of(identity: _core.Identity, job: str | None, path: Path) -> bool:
    """Whether nardy wrote it for the match or a part of it, with no more effort than `job`."""
    with path.open("rb") as file:
        file.seek(max(os.fstat(file.fileno()).st_size - _LONGEST_MARK, 0))
        found = _MARK.search(file.read())
    with suppress(NardyError):
        if found and (job is None or found[2] <= job.encode()):
            return identity.covers(_core.Identity.parse(found[1]))
    return False


def is_index(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(2000)
    return _GENERATOR.encode() in head and _INDEX_TITLE.search(head) is not None


def page(title: str, data: str, text: str) -> str:
    """`data` is JSON, and `text` is for a reader without JavaScript."""
    packed = zlib.compress(data.encode(), 9)
    styles = "".join((PAGE_FOLDER / name).read_text(encoding="utf-8") for name in _STYLES)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{_GENERATOR}
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>
{styles}</style>
</head>
<body>
<noscript><pre>{escape(text)}</pre></noscript>
<script id="data" type="application/octet-stream">{base64.b64encode(packed).decode()}</script>
<script type="module">
{_bundle(PAGE_FOLDER / "standalone.js", set())}</script>
</body>
</html>
"""


def _bundle(module: Path, included: set[Path]) -> str:
    """A module after those that it imports. They share one scope, so their names must differ."""
    if module in included:
        return ""
    included.add(module)
    source = module.read_text(encoding="utf-8")
    others = [(module.parent / name).resolve() for name in _IMPORT.findall(source)]
    imported = "".join(_bundle(other, included) for other in others)
    return imported + re.sub(r"(?m)^export ", "", _IMPORT.sub("", source))
