"""Snowie's text form of a position, in which a .mat file gives the result of an illegal play."""

from __future__ import annotations

import re
from collections import Counter

from nardy._board.position import Position
from nardy._match_files.cells import cells_from_sides, sides_from_cells
from nardy._match_files.transcript import Sides
from nardy._rules.rules import BAR, OFF
from nardy._support.checks import number_in
from nardy._support.errors import InvalidPositionError, ParseError

ILLEGAL_PLAY = re.compile(r"(?i)illegal (?:play|move)\s?\(([^()]*)\)")

_FIELDS = 40
_CELLS = slice(12, 38)


def _cells(position: Position) -> list[int]:
    return cells_from_sides((position.mine, position.theirs))


def sets_up(play: str | None, start: Position) -> bool:
    """Whether `play` is the mock illegal play by which DailyGammon sets up a variation."""
    found = ILLEGAL_PLAY.fullmatch(play or "")
    return bool(found and found[1].split(";")[_CELLS] == [*map(str, _cells(start))])


def play_that_gives(text: str, before: Position) -> str | None:
    """A play that leads from `before` to the position in `text`, if there is one."""
    fields = text.split(";")
    if len(fields) < _FIELDS:
        raise ParseError(f"the position of an illegal play needs {_FIELDS} fields")
    cells = [number_in(field, "a checker count", -15, 15) for field in fields[_CELLS]]
    cells[0], cells[BAR] = -abs(cells[0]), abs(cells[BAR])
    # Writers disagree on whose view it is. The opponent's checkers tell, as they only get hit.
    sides = sides_from_cells(cells)
    plays = [play_between(before, view) for view in (sides, sides[::-1])]
    return min((play for play in plays if play is not None), key=len, default=None)


def play_between(before: Position, sides: Sides) -> str | None:
    """Steps, whatever the dice, that lead to this board, which the next player sees so."""
    try:
        after = Position(*sides, before.rules)
    except InvalidPositionError:
        return None
    hit, arrived = _changes(before.theirs, after.mine)
    if arrived != [BAR] * len(hit):
        return None
    sources, targets = _changes(before.mine, after.theirs)
    if len(targets) > len(sources):
        return None
    targets += [OFF] * (len(sources) - len(targets))
    routes = [[source, target] for source, target in zip(sources, targets, strict=True)]
    for point in (BAR - facing for facing in hit if BAR - facing not in targets):
        if not routes:
            return None
        passing = next((route for route in routes if route[0] > point > route[-1]), routes[0])
        passing.insert(-1, point)
    return " ".join("/".join(map(str, route)) for route in routes)


def _changes(before: dict[int, int], after: dict[int, int]) -> tuple[list[int], list[int]]:
    """The points that lost a checker and those that gained one, each in falling order."""
    old, new = Counter(before), Counter(after)
    return list((old - new).elements()), list((new - old).elements())
