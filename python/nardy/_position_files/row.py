"""One position as a file gives it, under the headings that people use."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from nardy._board.reading import read_position
from nardy._support.errors import NardyError, ParseError

MOST_COLUMNS = 1000
MOST_BAD_FIRST_ROWS = 1000
LONGEST_LABEL = 200_000  # Any longer, and a row of results might be too large to read back.

# Each field's headings, without spaces or punctuation. The first one that a row fills counts.
_HEADINGS = {
    "position": "xgid gnubgid gnuid ogid position positionid pos board boards позиция доска",
    "match_id": "matchid",
    "game": "game variant variation gametype rules игра вариант правила",
    "dice": "dice roll diceroll rolled throw кости кубики зары бросок",
    "die1": "die1 dice1 d1",
    "die2": "die2 dice2 d2",
    "label": "label name title id comment note notes description метка название комментарий",
    "include": "include",
    "stakes": "stakes",
    "cube": "cube cubevalue",
    "owner": "owner cubeowner",
    "match_length": "matchlength matchto",
    "score": "score matchscore",
    "cube_limit": "cubelimit",
    "crawford": "crawford",
    "jacoby": "jacoby",
    "beavers": "beavers",
}
_FIELDS = {heading: name for name, headings in _HEADINGS.items() for heading in headings.split()}
NO_VALUE = ("na", "n/a", "nan", "null")  # As R, pandas and databases write an empty cell.
_ONE_EACH = ("position", "dice", "game", "stakes", "include")
# These headings also stand over a game's number, a cube action or an equity, which do not count.
_FITS = {
    "game": re.compile(r"(?is)(?!(?:game|игра|партия)?[\s#№]*\d).*"),
    "cube": re.compile(r"\d+(?:[.,]0+)?"),
    "score": re.compile(r"(?is)\d+\s*[-:/]\s*\d+|\d+[ -]?a.*"),
}


class Row(NamedTuple):
    """A row that could not be read has only a `problem`.

    Attributes:
        fields: What counts, by the names in _HEADINGS. A position is text or a board array.
        cells: Every cell, by its heading.
        unread: The headings of the cells that do not count.
        batch: Of a Parquet file: the columns that hold the row, and its place in them.
    """

    line: int
    fields: Mapping[str, Any] = {}
    cells: Mapping[str, Any] = {}
    unread: tuple[str, ...] = ()
    problem: str | None = None
    batch: Any = None

    @property
    def position(self) -> Any:
        return self.fields.get("position")


def heading(text: str) -> str:
    return text.lstrip("# ").strip()  # NumPy writes "# position,dice".


def headings(texts: Collection[str]) -> list[str]:
    """A name that recurs is numbered, unless it would be unclear which column counts."""
    if sum(map(bool, texts)) > MOST_COLUMNS:
        raise ParseError("it has over 1,000 columns")
    names: dict[str, str] = {}
    for number, name in enumerate(map(heading, texts), 1):
        if name.casefold() in names and field_of(name) in _ONE_EACH:
            raise ParseError(f"two columns are named '{name[:40]}'")
        name = f"{name}_{number}" if name and name.casefold() in names else name
        names[name.casefold() or f"\0{number}"] = name
    return list(names.values())


def is_read(name: str) -> bool:
    """Whether a column of this name has a bearing on what is done with its row."""
    return bool(field_of(name)) or name in ("rank", "job", "kind", "move", "illegal")


def is_result(names: Collection[str]) -> bool:
    """Whether nardy wrote a row with these headings."""
    has_result = "moves" in names or "cubeless_equity" in names
    return has_result and "line" in names and "stakes" in names


@lru_cache(maxsize=4096)
def field_of(name: str) -> str | None:
    """What a column of this name holds."""
    return _FIELDS.get(_letters(name))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name[:100].casefold())


@lru_cache(maxsize=2)
def _layout(names: tuple[str, ...]) -> tuple[list[tuple[str, str]], tuple[str, ...]]:
    """The columns that count, each with its field and in the order of _HEADINGS, and the rest."""
    known = {name: field for name in names if (field := field_of(name))}
    order = sorted(known, key=lambda name: list(_FIELDS).index(_letters(name)))
    return [(name, known[name]) for name in order], tuple(n for n in names if n and not is_read(n))


def row_of(line: int, cells: Mapping[str, Any]) -> Row:
    known, unread = _layout(tuple(cells))
    fields: dict[str, Any] = {}
    for name, field in known:
        cell = cells[name]
        text = str(cell).strip().lower() if isinstance(cell, str | float) else None
        if cell is None or text == "" or (text in NO_VALUE and field != "label"):
            continue
        if field == "position":
            # Beside an XGID, "position" may be a serial number, or the XGID a dash.
            if field not in fields or not is_position(fields[field]):
                fields[field] = cell
        elif field in fields or (field in _FITS and not _FITS[field].fullmatch(str(cell).strip())):
            unread += (name,)
        else:
            fields[field] = cell
    is_ours = is_result(cells) or ("kind" in cells and "stakes" in cells)
    return Row(line, fields, cells, () if is_ours else unread)


def without_later_moves(rows: Iterable[Row]) -> Iterator[Row]:
    """nardy's own analysis has a row for each move, and its best may have been filtered out."""
    above = Row(0)
    for row in rows:
        is_ranked = row.cells.keys() >= {"rank", "move", "loss"}
        is_later = is_ranked and str(row.cells["rank"]).strip() not in ("", "1")
        if not is_later or repr(row.fields) != repr(above.fields):
            yield row
        above = row


def is_position(text: object) -> bool:
    """Whether it is meant as one. The options may yet make it valid, or its row will be named."""
    try:
        read_position(text if isinstance(text, str) else "", {})
    except NardyError as error:
        return not isinstance(error, ParseError)
    return True
