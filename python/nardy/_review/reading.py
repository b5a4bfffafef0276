"""Reading reviews from the files that nardy wrote."""

import re
from pathlib import Path

from nardy._match_files.formats import MAX_JSON_BYTES
from nardy._review.report import Review
from nardy._support.errors import NardyError, ParseError
from nardy._support.files import StrPath, printable, read_text

_MARK = re.compile(rb'"format"\s*:\s*"nardy-(\w+)"')
_BEFORE_JSON = b" \t\r\n\xef\xbb\xbf\xfe\xff"  # White space and byte-order marks.
_CHUNK_BYTES = 65536
_OVERLAP = 100
_MAX_BYTES = 8 * MAX_JSON_BYTES  # A decision takes so much more room than a turn.


def read_review(path: StrPath) -> Review:
    """Read what `Review.write` or `nardy review --json` saved as JSON, in any release.

    Raises:
        ParseError: The file is not one review. The message names the file, the place and the cause.
        OSError: The file cannot be opened.
    """
    reviews = read_reviews(path)
    if len(reviews) != 1:
        raise ParseError(printable(f"{path}: this file holds {len(reviews)} reviews, not one"))
    return reviews[0]


def read_reviews(path: StrPath) -> list[Review]:
    from nardy._match_files.json_reader import parsed  # pydantic is slow to import.
    from nardy._review.json_reader import review_of

    text = read_text(path, limit=_MAX_BYTES)
    try:
        data = parsed(text)
        return [review_of(each) for each in (data if isinstance(data, list) else [data])]
    except NardyError as error:
        raise ParseError(printable(f"{path}: {error}")) from None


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
