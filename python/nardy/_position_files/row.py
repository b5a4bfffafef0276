"""One position as a file gives it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from nardy._board.reading import read_position
from nardy._support.errors import NardyError, ParseError

POSITION_NAMES = ("position", "xgid")
COLUMNS = (*POSITION_NAMES, "dice", "label", "stakes", "include")
FIRST_RESULT_COLUMNS = ("line", "label", "position", "stakes")
LONGEST_LABEL = 200_000  # Any longer, and a row of results might be too large to read back.


class Row(NamedTuple):
    """`position` is text or a board array. A row that could not be read has only a `problem`."""

    line: int
    position: Any = None
    dice: Any = None
    label: Any = None
    stakes: Any = None
    is_later_move: bool = False  # In nardy's own analysis, which has a row for each move.
    ignored: tuple[str, ...] = ()  # The names of its other columns.
    problem: str | None = None
    include: Any = None


def column_name(text: str) -> str:
    return text.strip().casefold()


def row_of(line: int, cells: Mapping[str, Any]) -> Row:
    filled = [cell for cell in map(cells.get, POSITION_NAMES) if not _is_blank(cell)]
    if len(filled) > 1 and is_position(str(filled[1])):
        del filled[0]  # Beside an XGID, "position" may be a serial number.
    position = filled[0] if filled else None
    is_ours = cells.keys() >= {"line", "stakes"} and cells.keys() & {"moves", "cubeless_equity"}
    ignored = () if is_ours else tuple(name for name in cells if name and name not in COLUMNS)
    later = cells.keys() >= {"rank", "move", "loss"} and str(cells["rank"]).strip() not in ("", "1")
    dice, label, stakes = map(cells.get, ("dice", "label", "stakes"))
    return Row(line, position, dice, label, stakes, later, ignored, include=cells.get("include"))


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


def _is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def is_position(text: str | None) -> bool:
    """Whether it is meant as one. The options may yet make it valid, or its row will be named."""
    try:
        read_position(text or "", {})
    except NardyError as error:
        return not isinstance(error, ParseError)
    return True
