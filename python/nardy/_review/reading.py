"""Reading reviews from the files that nardy wrote."""

import json
import re
from pathlib import Path
from typing import Any

from nardy import _core
from nardy._match_files.limits import MAX_JSON_BYTES
from nardy._review.report import Review
from nardy._support.errors import NardyError, ParseError
from nardy._support.files import StrPath, atomic_write, json_text, printable, read_large_json
from nardy._support.json_input import load_json
from nardy._support.text import decode_text

_MARK = re.compile(rb'"format"\s*:\s*"nardy-(\w+)"')
_BEFORE_JSON = b" \t\r\n\xef\xbb\xbf\xfe\xff"  # White space and byte-order marks.
_CHUNK_BYTES = 65536
_OVERLAP = 100
_MAX_BYTES = 8 * MAX_JSON_BYTES  # A decision takes so much more room than a turn.

_Read = tuple[_core.Review, dict[str, Any]]


def read_review(path: StrPath) -> Review:
    """Read what `Review.write` or `nardy review --json` saved as JSON, in any release.

    Raises:
        ParseError: The file is not one review. The message names the file, the place and the cause.
        OSError: The file cannot be opened.
    """
    return Review._of(read_only_review(path)[0].to_json())


def read_reviews(path: StrPath) -> list[Review]:
    return [Review._of(review.to_json()) for review, _ in _read(path)]


def replace_review(path: Path, old: Review, new: Review) -> None:
    """The file keeps its other reviews, and any other fields."""
    before, after = old.to_dict(), new.to_dict()
    data = [each | after if review.to_json() == before else each for review, each in _read(path)]
    atomic_write(path, json_text(data if len(data) > 1 else data[0]))


def read_only_review(path: StrPath) -> _Read:
    """With its JSON, which may have other fields."""
    if len(found := _read(path)) != 1:
        raise ParseError(printable(f"{path}: this file holds {len(found)} reviews, not one"))
    return found[0]


def _read(path: StrPath) -> list[_Read]:
    content = read_large_json(path, _MAX_BYTES)
    try:
        data = load_json(decode_text(content))
        found = data if isinstance(data, list) else [data]
        return [(_core.Review(each), each) for each in found]
    except json.JSONDecodeError as error:
        raise ParseError(
            printable(f"{path}: line {error.lineno}: broken JSON: {error.msg}")
        ) from None
    except NardyError as error:
        raise ParseError(printable(f"{path}: {error}"), code=error.code, **error.values) from None


def holds_reviews(path: Path) -> bool:
    """`format` comes first, unless another program has sorted the keys."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        text = file.read(_CHUNK_BYTES).replace(b"\0", b"")
        is_json = text.lstrip(_BEFORE_JSON).startswith((b"{", b"["))
        while not (found := _MARK.search(text)):
            if not is_json or not (more := file.read(_CHUNK_BYTES)):
                return False
            text = text[-_OVERLAP:] + more.replace(b"\0", b"")
        return found[1] == b"review"
