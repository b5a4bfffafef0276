"""Telling the forms of a file of positions apart, by what it holds."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from nardy._match_files import xg
from nardy._position_files import arrays, parquet, spreadsheet
from nardy._position_files.row import (
    MOST_COLUMNS,
    Row,
    field_of,
    heading,
    is_position,
    row_of,
    without_later_moves,
)
from nardy._support.columns import Kinds
from nardy._support.errors import ParseError
from nardy._support.files import MAX_TEXT_BYTES, printable, read_bytes
from nardy._support.json_input import load_json
from nardy._support.streams import text_lines

_MOST_CELLS_A_LINE = 250_000  # A label may be all commas.
_MOST_TITLE_CHARACTERS = 1_000_000
_MOST_TITLE_LINES = 100
_JSON_ARRAY = re.compile(r"\s*\[\s*(?:\{|$)")
_JSON_OBJECT = re.compile(r'\s*\{\s*"')
_TWO_SIDES = re.compile(r"[0-9][0-9: ]* vs [0-9]|[0-9]+:[0-9].* vs ")
_POSITION_ID_LINE = re.compile(r"(?i)position[\s-]ID\s{0,9}:\s{0,9}([A-Za-z0-9+/]{14})(?![\w+/:])")
_MATCH_ID_LINE = re.compile(r"(?i)match[\s-]ID\s{0,9}:\s{0,9}(\S{1,20})")
_MATCH_ROW = re.compile(r"\s*1\) +[1-6]{2}: |\(;FF\[4\]GM\[6\]")  # Of .mat or SGF.
_TABLE_SUFFIXES = (".csv", ".tsv")

_Line = tuple[int, str]


class Source(NamedTuple):
    """Rows, and what their numbers count and run up to. Text does not say its `kinds`."""

    unit: str
    length: int
    rows: Callable[[], Iterator[Row]]
    kinds: Kinds | None = None


def scratch_folder(cleanup: ExitStack) -> Path:
    return Path(cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))


def read_rows(
    path: Path,
    name: str,
    cleanup: ExitStack,
    encoding: str | None = None,
    knows_game: bool = False,
) -> Source:
    """Raises ParseError, now or later, for a fault that is not one row's.

    `name` is the file's in messages, and the rows can be read for as long as `cleanup` lasts.
    """

    @contextmanager
    def naming_the_file() -> Iterator[None]:
        try:
            yield
        except ParseError as error:
            raise ParseError(printable(f"{name}: {error}")) from None

    def rows() -> Iterator[Row]:
        with naming_the_file():
            yield from without_later_moves(source.rows())

    with naming_the_file(), path.open("rb") as file:
        magic, suffix = file.read(6), path.suffix.lower()
        if magic == b"\x93NUMPY":
            source = Source("row", *arrays.npy_rows(path, knows_game))
        elif magic.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            source = Source("row", *arrays.npz_rows(path, knows_game, scratch_folder(cleanup)))
        elif magic.startswith(parquet.MAGIC):
            length, kinds = parquet.survey(path)
            if "position" not in map(field_of, kinds):
                raise ParseError("no column is named 'position'")
            source = Source("row", length, lambda: parquet.rows(path), kinds)
        elif magic.startswith(xg.MAGIC):
            xgid = xg.read_situation(read_bytes(path, MAX_TEXT_BYTES)).xgid
            source = Source("row", 1, lambda: iter([_bare_row(1, xgid)]))
        elif suffix in (".npy", ".npz", ".parquet"):
            raise ParseError(f"this is not a {'Parquet' if 'q' in suffix else 'NumPy'} file")
        else:
            length = sum(1 for _ in text_lines(file, encoding))
            source = Source("line", length, lambda: _text_rows(_lines(path, encoding), suffix))
    return source._replace(rows=rows)


def _bare_row(number: int, position: str) -> Row:
    return Row(number, {"position": position})


def _lines(path: Path, encoding: str | None) -> Iterator[_Line]:
    with path.open("rb") as file:
        for number, text in enumerate(text_lines(file, encoding), 1):
            is_long = len(text) > _MOST_CELLS_A_LINE
            if is_long and sum(map(text.count, spreadsheet.DELIMITERS)) > _MOST_CELLS_A_LINE:
                raise ParseError(f"line {number} has more than {_MOST_CELLS_A_LINE:,} cells")
            yield number, text.rstrip("\x1a\0")  # A DOS editor may end the file with Ctrl-Z.


def _text_rows(lines: Iterator[_Line], suffix: str) -> Iterator[Row]:
    head = _head(lines)
    found = _header_among(head)
    # A cell of a table, or a JSON string, may hold a line of a match or an ID's.
    is_table = found is not None and len(found[1].names) > 1
    if not is_table and any(_MATCH_ROW.match(text) for _, text in head):
        raise ParseError("this is a match, not a file of positions: give it to nardy review")
    if not is_table and any(
        _POSITION_ID_LINE.search(text) and not _is_void(text) and not _JSON_OBJECT.match(text)
        for _, text in head
    ):
        return _pasted_rows(chain(head, lines))
    if found:
        index, header = found
        above = _rows_among_titles(head[:index], header)
        return chain(above, spreadsheet.rows_under(header, chain(head[index + 1 :], lines)))
    head = [line for line in head if not _is_void(line[1])]
    if any(_JSON_ARRAY.match(text) for _, text in head):
        raise ParseError("this is a JSON array: write one object a line, without the brackets")
    is_list = bool(head) and not _JSON_OBJECT.match(head[0][1]) and is_position(head[0][1])
    if not is_list and any(text.lstrip().startswith("{") for _, text in head):
        return _json_rows(chain(head, lines))
    if suffix in _TABLE_SUFFIXES and head and set(head[0][1]) & set(spreadsheet.DELIMITERS):
        raise ParseError("no column is named 'position': add a header such as position,dice,label")
    return _plain_rows(chain(head, lines))


def _head(lines: Iterator[_Line]) -> list[_Line]:
    """The lines that may hold a title and a header."""
    head: list[_Line] = []
    characters = 0
    for number, text in lines:
        if head or not _is_void(text) or spreadsheet.header_in(text):
            head.append((number, text))
            characters += len(text)
        is_full = len(head) == _MOST_TITLE_LINES or characters > _MOST_TITLE_CHARACTERS
        if is_full or _JSON_OBJECT.match(text):
            break
    return head


def _header_among(head: Sequence[_Line]) -> tuple[int, spreadsheet.Header] | None:
    """The first that shows itself to be one, since a title or a comment may look like a header."""
    found = [
        (index, header)
        for index, (_, text) in enumerate(head)
        if not _JSON_OBJECT.match(text) and (header := spreadsheet.header_in(text))
    ]
    plain = [(index, header) for index, header in found if not _is_void(head[index][1])]
    for index, header in found:
        end = next((later for later, _ in plain if later > index), None)
        below = [line for line in head[index + 1 : end] if not _is_void(line[1])]
        has_rows = any(is_position(row.position) for row in spreadsheet.rows_under(header, below))
        if _is_void(head[index][1]):
            is_header = has_rows and header.delimiter in below[0][1]
        else:
            recurs = sum(str(other).casefold() == str(header).casefold() for _, other in plain) > 1
            is_header = has_rows or recurs or len(set(map(field_of, header.names)) - {None}) > 1
        if is_header:
            return index, header
    return plain[-1] if plain else None


def _rows_among_titles(lines: Iterable[_Line], header: spreadsheet.Header) -> Iterator[Row]:
    """Files get joined, so what stands above the header may be data."""
    for line in lines:
        for plain in _plain_rows([line]):
            row = next(spreadsheet.rows_under(header, [line]), plain)
            if is_position(row.position):
                yield row
            elif is_position(plain.position) or _TWO_SIDES.match(plain.position):
                yield plain


def _is_void(text: str) -> bool:
    return not text.strip() or text.lstrip().startswith(("#", "// ", "```"))


def _plain_rows(lines: Iterable[_Line]) -> Iterator[Row]:
    for number, text in lines:
        if not _is_void(text):
            yield _bare_row(number, spreadsheet.from_text(text.strip().strip('"')))


def _pasted_rows(lines: Iterable[_Line]) -> Iterator[Row]:
    """GNU Backgammon gives a position two lines. The diagram and the analysis below are skipped."""
    filled = (line for line in lines if not _is_void(line[1]))
    for (number, text), (_, below) in pairwise(chain(filled, [(0, "")])):
        if position := _POSITION_ID_LINE.search(text):
            match = _MATCH_ID_LINE.search(text) or (
                not _POSITION_ID_LINE.search(below) and _MATCH_ID_LINE.search(below)
            )
            yield _bare_row(number, f"{position[1]}:{match[1]}" if match else position[1])
        elif is_position(text.strip()):
            yield _bare_row(number, text.strip())


def _json_rows(lines: Iterable[_Line]) -> Iterator[Row]:
    for number, text in lines:
        if _is_void(text):
            continue
        try:
            record = load_json(text.rstrip().removesuffix(","))
        except ValueError as error:
            reason = getattr(error, "msg", "too large")
            yield Row(number, problem=f"not JSON ({reason}): each line must be one whole object")
            continue
        if not isinstance(record, dict):
            yield Row(number, problem='expected an object, such as {"position": "start"}')
        elif len(record) > MOST_COLUMNS:
            raise ParseError(f"line {number} has over 1,000 columns")
        else:
            yield row_of(number, {heading(name): cell for name, cell in record.items()})
