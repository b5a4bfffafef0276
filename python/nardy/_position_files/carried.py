"""A row's other columns, such as a game's id, which its results repeat."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from nardy._position_files import parquet
from nardy._position_files.results import ALL_NAMES
from nardy._position_files.row import (
    MOST_BAD_FIRST_ROWS,
    MOST_COLUMNS,
    NO_VALUE,
    Row,
    field_of,
    is_position,
    is_result,
)
from nardy._position_files.spreadsheet import Bare
from nardy._support.columns import Column, Columns, Kinds, cell_text
from nardy._support.errors import ParseError

_REWRITTEN = ("position", "match_id", "dice", "die1", "die2", "stakes")


class Carried:
    """A column that has the name of a result gets `input_` before it, unless it is an old result.

    Attributes:
        headings: Each column's heading in the input, by its name in the output.
        kinds: What each holds.
    """

    def __init__(self, rows: Iterable[Row], known: Kinds | None) -> None:
        """The `rows` are all read, unless their file has said what it holds."""
        found: dict[str, set[type | None]] = {}
        has_position = False
        for count, row in enumerate(rows, 1):
            dropped = ALL_NAMES if is_result(row.cells) else ("label",)
            for heading, cell in row.cells.items():
                is_other = heading.casefold() not in dropped and field_of(heading) not in _REWRITTEN
                if heading and is_other and (heading in known if known else cell is not None):
                    found.setdefault(heading, set()).add(known[heading] if known else _kind(cell))
            if len(found) > MOST_COLUMNS:
                raise ParseError("the input has over 1,000 columns")
            has_position = has_position or _may_be_position(row.position)
            if known or (count == MOST_BAD_FIRST_ROWS and not (found and has_position)):
                break
        self.headings: dict[str, str] = {}
        taken = set(ALL_NAMES)  # DuckDB does not tell letter case apart.
        for heading in found:
            name = str(cell_text(heading)).replace("/", "_").replace("\\", "_")
            while name.casefold() in taken:
                name = f"input_{name}"
            taken.add(name.casefold())
            self.headings[name] = heading
        self.kinds = {name: _common(found[heading]) for name, heading in self.headings.items()}

    def columns(self, rows: Sequence[Row]) -> Columns:
        return {name: cells_of(rows, self.headings[name], self.kinds[name]) for name in self.kinds}


def cells_of(rows: Sequence[Row], heading: str, kind: type = str) -> Column:
    if rows[0].batch and heading in rows[0].cells:
        return parquet.cells_of(rows, heading)
    cells = (row.cells.get(heading) for row in rows)
    return [_typed(cell, kind) if isinstance(cell, str) else cell for cell in cells]


def comparable(cell: object) -> object:
    """The same for a cell as it was written, and as any form of file gives it back."""
    text = (cell_text(cell) or "").replace("\r", "\n").strip()
    text = {"true": "1", "false": "0", "nan": ""}.get(text.lower(), text)
    with suppress(ValueError):
        return text if text.isdigit() else str(float(text)).removesuffix(".0")
    return text


def _typed(text: str, kind: type) -> object:
    if kind is str:
        return str(text) or None
    return kind(text.value) if isinstance(text, Bare) else None


def _may_be_position(cell: object) -> bool:
    return is_position(cell) if isinstance(cell, str) else cell is not None


def _kind(cell: object) -> type | None:
    """None where the cell is empty, or says that it is."""
    cell = cell.value if isinstance(cell, Bare) else cell
    if isinstance(cell, str):
        return None if cell.strip().lower() in ("", *NO_VALUE) else str
    is_plain = isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < 2**63)
    return type(cell) if is_plain else str


def _common(kinds: set[type | None]) -> type:
    filled = {kind for kind in kinds if kind}
    return float if filled == {int, float} else filled.pop() if len(filled) == 1 else str
