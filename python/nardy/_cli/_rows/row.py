"""One position as a file gives it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

POSITION_NAMES = ("position", "xgid")


class Row(NamedTuple):
    """`position` is text or a board array. A row that could not be read has only a `problem`."""

    line: int
    position: Any = None
    dice: Any = None
    label: Any = None
    problem: str | None = None


def column_name(text: str) -> str:
    return text.strip().casefold()


def row_of(line: int, cells: Mapping[str, Any]) -> Row | None:
    """None for a later move of nardy's own analysis, which repeats the position above it."""
    if cells.keys() >= {"rank", "move", "loss"} and str(cells["rank"]).strip() not in ("", "1"):
        return None
    position = next((cells[name] for name in POSITION_NAMES if name in cells), None)
    return Row(line, position, cells.get("dice"), cells.get("label"))
