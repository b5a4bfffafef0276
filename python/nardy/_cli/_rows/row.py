"""One position as a file gives it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

POSITION_NAMES = ("position", "xgid")


class Row(NamedTuple):
    """`position` is text or a board array. A row that could not be read has only a `problem`."""

    line: int
    position: Any = None
    dice: Any = None
    label: Any = None
    stakes: Any = None
    is_later_move: bool = False  # In nardy's own analysis, which has a row for each move.
    problem: str | None = None


def column_name(text: str) -> str:
    return text.strip().casefold()


def row_of(line: int, cells: Mapping[str, Any]) -> Row:
    position = next((cells[name] for name in POSITION_NAMES if name in cells), None)
    later = cells.keys() >= {"rank", "move", "loss"} and str(cells["rank"]).strip() not in ("", "1")
    return Row(line, position, cells.get("dice"), cells.get("label"), cells.get("stakes"), later)


def without_later_moves(rows: Iterable[Row]) -> Iterator[Row]:
    """Each analysed position once, also if its best move has been filtered out of the file."""
    above = None
    for row in rows:
        subject = row.is_later_move and _subject(row)
        if not subject or above is None or subject != _subject(above):
            yield row
        above = row


def _subject(row: Row) -> str:
    return repr((row.position, row.dice, row.label, row.stakes))
