"""CSV as spreadsheets save it, and text that they will leave as text."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from nardy._position_files.results import FIRST_NAMES
from nardy._position_files.row import (
    LONGEST_LABEL,
    MOST_COLUMNS,
    Row,
    field_of,
    heading,
    headings,
    is_position,
    row_of,
)

DELIMITERS = ",;\t|"

_MOST_LINES_A_ROW = 100
_LONGEST_CELL = 10_000_000
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NOT_TEXT = re.compile(
    rf"\s*[-=+@\uff0b\uff0d\uff1d\uff20].*|[\t\r].*|true|false|(?=.*\d)(?:[-\d\s.,:/%$()+e]|{_MONTH}|[ap]m)++",
    re.IGNORECASE | re.DOTALL,
)
_BARE = re.compile(r"(?ai)-?(?:0|[1-9]\d{0,17})(?:\.\d{1,20})?(?:e[-+]?\d\d?)?|true|false")


class Bare(str):
    """A cell that its file wrote as a number or a truth value. `007` is not one."""

    @property
    def value(self) -> float:
        if self.isalpha():
            return self.lower() == "true"
        return int(self) if self.lstrip("-").isdigit() else float(self)


def as_text(cell: str) -> str:
    """With an apostrophe in front, if it would pass for a formula, a number or a date."""
    return f"'{cell}" if _NOT_TEXT.fullmatch(cell.lstrip("'")) else cell


def from_text(cell: str) -> str:
    """The inverse of `as_text`."""
    if cell.startswith("'"):
        return cell[1:] if as_text(cell[1:]) == cell else cell
    return Bare(cell) if _BARE.fullmatch(cell) else cell


class Header(NamedTuple):
    delimiter: str
    names: Sequence[str]

    @property
    def is_of_results(self) -> bool:
        """nardy wrote the file, so its quotation marks can be trusted whatever they enclose."""
        return tuple(self.names[: len(FIRST_NAMES)]) == FIRST_NAMES


def header_in(line: str) -> Header | None:
    """The columns, if this line names one for the position."""
    for delimiter in DELIMITERS:
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:
            continue
        named = islice(filter(None, cells), MOST_COLUMNS + 1)
        if any(field_of(heading(cell)) == "position" for cell in named):
            return Header(delimiter, [heading(from_text(cell)) for cell in cells])
    return None


def rows_under(header: Header, lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
    names, folded = headings(header.names), [name.casefold() for name in header.names]
    for number, cells in _records(lines, header):
        if cells is None:
            yield Row(number, problem="a quotation mark is not closed, or a cell is far too long")
        elif "".join(cells[len(header.names) :]).strip():
            yield Row(number, problem="more cells than the header has: put text in quotation marks")
        elif "".join(cells).strip() not in ("", "```") and not _is_header(cells, folded):
            yield row_of(number, dict(zip(names, map(from_text, cells), strict=False)))


def _is_header(cells: Sequence[str], folded: Sequence[str]) -> bool:
    pairs = zip(cells, folded, strict=False)
    return len(cells) == len(folded) and all(heading(a).casefold() == b for a, b in pairs)


def _is_row(text: str, header: Header) -> bool:
    cells = text.partition('"')[0].split(header.delimiter)
    return is_position(row_of(0, dict(zip(header.names, cells, strict=False))).position)


def _records(
    lines: Iterable[tuple[int, str]], header: Header
) -> Iterator[tuple[int, list[str] | None]]:
    """Each record's first line and cells. An open quote costs its own line, not all after it."""
    csv.field_size_limit(_LONGEST_CELL)  # Whatever label nardy wrote, it must read.
    source = iter(lines)
    most_lines = 2 * LONGEST_LABEL if header.is_of_results else _MOST_LINES_A_ROW
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        characters = 0
        while len(taken) < most_lines and characters <= LONGEST_LABEL * 3:  # Quotes are doubled.
            if (line := again.popleft() if again else next(source, None)) is None:
                return
            taken.append(line)
            characters += len(line[1])
            yield line[1] + "\n"

    def read(texts: Iterable[str], strict: bool) -> list[str] | None:
        try:
            return next(
                csv.reader(texts, delimiter=header.delimiter, skipinitialspace=True, strict=strict)
            )
        except (csv.Error, StopIteration):
            return None

    while (cells := read(feed(), strict=True)) is not None or taken:
        number, text = taken[0]
        doubted = () if header.is_of_results else taken[1:]
        if cells is None or any(_is_row(later, header) for _, later in doubted):
            most_lines = _MOST_LINES_A_ROW
            again.extendleft(reversed(taken[1:]))
            cells = None if text.count('"') % 2 else read([text], strict=False)
        taken.clear()
        yield number, cells
