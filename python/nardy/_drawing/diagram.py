"""A board as plain text, seen from the seat of the side on roll."""

from collections.abc import Sequence

from nardy._board.position import Position
from nardy._rules.rules import BAR

_ROWS = 5
_TOP = range(13, 25)
_BOTTOM = range(12, 0, -1)


def diagram(position: Position) -> str:
    facing = position.rules._facing
    stacks = {point: ("X", count) for point, count in position.mine.items() if point != BAR}
    stacks |= {facing(at): ("O", count) for at, count in position.theirs.items() if at != BAR}

    def row(points: range, height: int) -> str:
        return _line([_cell(*stacks.get(point, ("", 0)), height) for point in points], "|")

    edge = _line(["---"] * 12, "+")
    return "\n".join(
        line.rstrip()
        for line in (
            _line([f"{point:>2} " for point in _TOP], " "),
            f"{edge}  O  {_summary(position, 1)}",
            *(row(_TOP, height) for height in range(1, _ROWS + 1)),
            _line(["   "] * 12, "|"),
            *(row(_BOTTOM, height) for height in range(_ROWS, 0, -1)),
            f"{edge}  X  {_summary(position, 0)}",
            _line([f"{point:>2} " for point in _BOTTOM], " "),
        )
    )


def _cell(mark: str, count: int, height: int) -> str:
    """A stack too tall to draw shows its count in the last row."""
    if height == _ROWS < count:
        return f"{count:>2} "
    return f" {mark} " if count >= height else " . " if height == 1 else "   "


def _line(cells: Sequence[str], wall: str) -> str:
    return wall + "".join(cells[:6]) + wall + "".join(cells[6:]) + wall


def _summary(position: Position, side: int) -> str:
    facts = [f"{position.pips[side]} pips"]
    if waiting := (position.mine, position.theirs)[side].get(BAR):
        facts.append(f"{waiting} on the bar")
    if position.off[side]:
        facts.append(f"{position.off[side]} off")
    if side == 0:
        facts.append("on roll" if position.outcome is None else "has lost")
    return ", ".join(facts)
