"""A backgammon board as other programs' files hold it: 26 signed counts."""

from collections.abc import Mapping, Sequence

from nardy._rules.rules import BAR
from nardy._support.errors import ParseError


def sides_from_cells(cells: Sequence[int]) -> tuple[dict[int, int], dict[int, int]]:
    """The cells are numbered for the side on roll, which is the positive one."""
    if cells[0] > 0 or cells[BAR] < 0:
        raise ParseError("a checker is on the other side's bar")
    mine = {point: count for point, count in enumerate(cells) if count > 0}
    theirs = {BAR - point: -count for point, count in enumerate(cells) if count < 0}
    return mine, theirs


def cells_from_sides(sides: tuple[Mapping[int, int], Mapping[int, int]]) -> list[int]:
    mine, theirs = sides
    return [mine.get(point, 0) - theirs.get(BAR - point, 0) for point in range(BAR + 1)]


def turned(cells: Sequence[int]) -> list[int]:
    """The same cells, seen by the other side."""
    return [-count for count in reversed(cells)]
