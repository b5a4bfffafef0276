"""The forms of a match file, told apart by their bytes and never by a name."""

import re
import zlib
from collections.abc import Callable
from contextlib import suppress

from nardy._match_files import bgf, mat_reader, paper, sgf_reader, xg
from nardy._match_files.transcript import Transcript
from nardy._support.errors import ParseError
from nardy._support.files import (
    MAX_TEXT_BYTES,
    inflated,
    too_large,
)
from nardy._support.text import decode_text

# nardy's JSON spells out every position, which makes it up to 25 times as large as a .mat file.
MAX_JSON_BYTES = 25 * MAX_TEXT_BYTES

_GZIP = b"\x1f\x8b"
_HEAD_BYTES = 400
_FORMAT_FIELD = re.compile(r'\n[ {]*"format": "nardy-')
_PASTED_POSITION = re.compile(r"(?i)position[\s-]ID\s?:|XGID=")


def is_json(text: str) -> bool:
    """Also with stray text above it, which the reader then points at."""
    begins_as_json = text.lstrip().startswith("{") and '"format"' in text
    return begins_as_json or _FORMAT_FIELD.search(text) is not None


def _read_json(text: str) -> Transcript:
    from nardy._match_files import json_reader  # pydantic is slow to import.

    return json_reader.read_transcript(text)


def _refuse_position(text: str) -> Transcript:
    raise ParseError("this is a position, not a match: give it to nardy analyse --input")


# The first that claims a file reads it.
_BINARY: tuple[tuple[Callable[[bytes], bool], Callable[[bytes, int], Transcript]], ...] = (
    (lambda data: data.startswith(xg.MAGIC), xg.read_transcript),
    (bgf.is_bgf, bgf.read_transcript),
)
_TEXT: tuple[tuple[Callable[[str], bool], Callable[[str], Transcript]], ...] = (
    (is_json, _read_json),
    (sgf_reader.is_sgf, sgf_reader.read_transcript),
    (
        lambda text: mat_reader.has_headings(text) and paper.is_paper_under_title(text),
        paper.read_transcript,
    ),
    (mat_reader.has_headings, mat_reader.read_transcript),
    (mat_reader.is_one_game, mat_reader.read_one_game),
    (paper.is_paper, paper.read_transcript),
    (lambda text: _PASTED_POSITION.search(text) is not None, _refuse_position),
    (lambda text: True, mat_reader.read_transcript),  # It says best what is missing.
)


def size_limit(head: bytes) -> int:
    """Of a file that begins like this."""
    return MAX_JSON_BYTES if b'"format": "nardy-' in head[:_HEAD_BYTES] else MAX_TEXT_BYTES


def read_transcript(
    data: bytes, limit: int = MAX_JSON_BYTES, encoding: str | None = None
) -> Transcript:
    """`limit` lowers the usual limits on the size, which hold for what is unpacked too."""
    if data.startswith(_GZIP):
        data = inflated(data, min(limit, size_limit(_unpacked_head(data))))
    if len(data) > (limit := min(limit, size_limit(data))):
        raise ParseError(too_large(limit))
    for claims, read in _BINARY:
        if claims(data):
            return read(data, limit)
    text = decode_text(data, encoding)
    return next(read(text) for claims, read in _TEXT if claims(text))


def _unpacked_head(packed: bytes) -> bytes:
    with suppress(zlib.error):
        return zlib.decompressobj(zlib.MAX_WBITS + 32).decompress(packed, _HEAD_BYTES)
    return b""
