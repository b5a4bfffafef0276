"""Telling the forms of a file of positions apart, by what it holds."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, NamedTuple

from nardy._cli._rows import arrays, spreadsheet
from nardy._cli._rows.row import Row, column_name, row_of
from nardy._errors import ParseError
from nardy._json_input import load_json
from nardy._streams import text_lines

_MOST_TITLE_LINES = 50
_JSON_ARRAY = re.compile(r"\s*\[\s*(?:\{|$)")
_TABLE_SUFFIXES = (".csv", ".tsv")

_Lines = Iterable[tuple[int, str]]


class Source(NamedTuple):
    """Rows, and what their numbers count and run up to."""

    unit: str
    length: int
    rows: Iterator[Row]


def read_rows(file: IO[bytes], suffix: str) -> Source:
    """Raises ParseError, now or later, for a fault that is not one row's."""
    file.seek(0)
    magic = file.read(6)
    file.seek(0)
    if magic == b"\x93NUMPY":
        return Source("row", *arrays.npy_rows(file))
    if magic.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return Source("row", *arrays.npz_rows(file))
    if suffix in (".npy", ".npz"):
        raise ParseError("this is not a NumPy file")
    length = sum(1 for _ in text_lines(file))
    return Source("line", length, _text_rows(enumerate(text_lines(file), 1), suffix))


def _text_rows(lines: Iterator[tuple[int, str]], suffix: str) -> Iterator[Row]:
    # A DOS editor may end the file with Ctrl-Z.
    lines = ((number, text.rstrip("\x1a")) for number, text in lines)
    head: list[tuple[int, str]] = []
    for number, text in lines:
        if "\0" in text:
            raise ParseError("this is neither text nor a NumPy file")
        if _is_void(text):
            continue
        head.append((number, text))
        if _JSON_ARRAY.match(text):
            raise ParseError("this is a JSON array: write one object a line, without the brackets")
        if text.lstrip().startswith("{"):
            return _json_rows(chain(head, lines))
        if header := spreadsheet.header_in(text):
            return spreadsheet.rows_under(header, lines)
        if len(head) == _MOST_TITLE_LINES:
            break
    if suffix in _TABLE_SUFFIXES and head and set(head[0][1]) & set(spreadsheet.DELIMITERS):
        raise ParseError("no column is named 'position': add a header such as position,dice,label")
    return (
        Row(number, spreadsheet.from_text(text.strip().strip('"')))
        for number, text in chain(head, lines)
        if not _is_void(text)
    )


def _is_void(text: str) -> bool:
    return not text.strip() or text.lstrip().startswith("#")


def _json_rows(lines: _Lines) -> Iterator[Row]:
    for number, text in lines:
        if _is_void(text):
            continue
        try:
            record = load_json(text)
        except ValueError as error:
            reason = getattr(error, "msg", "too large")
            yield Row(number, problem=f"not JSON ({reason}): each line must be one whole object")
            continue
        if not isinstance(record, dict):
            yield Row(number, problem='expected an object, such as {"position": "start"}')
        elif row := row_of(number, {column_name(name): cell for name, cell in record.items()}):
            yield row
