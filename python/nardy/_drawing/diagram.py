"""A board as plain text, seen from the seat of the side on roll."""

from collections import Counter
from collections.abc import Sequence

from nardy._drawing.board import Board
from nardy._rules.rules import BAR

_ROWS = 5
_TOP = range(13, 25)
_BOTTOM = range(12, 0, -1)


def diagram(position: Board, last: Sequence[tuple[int, int]] = ()) -> str:
    """`last` is O's last move in X's numbers: `o` is a checker that came, and `*` one that left."""
    facing = position.rules._facing
    stacks = {point: ("X", count) for point, count in position.mine.items() if point != BAR}
    stacks |= {facing(at): ("O", count) for at, count in position.theirs.items() if at != BAR}

    came = Counter(target for _, target in last)
    came.subtract(source for source, _ in last)

    def row(points: range, height: int) -> str:
        cells = [_cell(*stacks.get(point, ("", 0)), came[point], height) for point in points]
        return _line(cells, "|")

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


def with_tracks(drawn: str) -> str:
    """A diagram of long nardy, with each side's head, home and direction."""
    return (
        f" O's home           <--------- X's head\n{drawn}\n O's head --------->           X's home"
    )


def _cell(mark: str, count: int, came: int, height: int) -> str:
    """A stack too tall to draw shows its count in the last row."""
    if height == _ROWS < count:
        return f"{count:>2} "
    if min(count, count - came) < height <= max(count, count - came):
        return " o " if came > 0 else " * "
    return f" {mark} " if count >= height else " . " if height == 1 else "   "


def _line(cells: Sequence[str], wall: str) -> str:
    return wall + "".join(cells[:6]) + wall + "".join(cells[6:]) + wall


def _summary(position: Board, side: int) -> str:
    facts = [f"{position.pips[side]} pips"]
    if waiting := (position.mine, position.theirs)[side].get(BAR):
        facts.append(f"{waiting} on the bar")
    if position.off[side]:
        facts.append(f"{position.off[side]} off")
    if side == 0:
        facts.append("on roll" if position.outcome is None else "has lost")
    return ", ".join(facts)
