"""What the readers of the ID forms have in common."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from nardy._notation.position_text import Sides
from nardy._rules.rules import BAR
from nardy._rules.stakes import Owner, Stakes, stated_cube_limit
from nardy._support.errors import ParseError


class IdFields(NamedTuple):
    """What an ID says, seen by the side on roll. The names are those of Situation."""

    sides: Sides
    dice: tuple[int, int] | None
    stakes: Stakes
    doubled: bool
    player: int
    checkers: int = 15


def number_in(text: str, name: str, low: int, high: int) -> int:
    """The number in one field of an ID."""
    digits = text.strip()  # int() would strip less.
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", digits) or not low <= int(digits) <= high:
        raise ParseError(f"{name} must be a number from {low} to {high}, not {text[:20]!r}")
    return int(digits)


def sides_from_cells(cells: Sequence[int]) -> Sides:
    """A board from 26 signed counts, numbered for the side on roll, which is the positive one."""
    if cells[0] > 0 or cells[BAR] < 0:
        raise ParseError("a checker is on the other side's bar")
    mine = {point: count for point, count in enumerate(cells) if count > 0}
    theirs = {BAR - point: -count for point, count in enumerate(cells) if count < 0}
    return mine, theirs


def cells_from_sides(sides: Sides) -> list[int]:
    """The inverse of sides_from_cells."""
    mine, theirs = sides
    return [mine.get(point, 0) - theirs.get(BAR - point, 0) for point in range(BAR + 1)]


def turned(cells: Sequence[int]) -> list[int]:
    """The same cells, seen by the other side."""
    return [-count for count in reversed(cells)]


def stakes_from_flags(
    cube: int,
    owner: Owner | None,
    length: int,
    score: tuple[int, int],
    *,
    crawford: bool,
    jacoby: bool = False,
    beavers: bool = False,
    cube_limit: int = 0,
) -> Stakes:
    """Stakes without the flags that do not apply, which programs leave set in their IDs."""
    limit = stated_cube_limit(cube_limit, max(cube, 2) if owner else cube)
    has_money_cube = not length and limit != 1
    return Stakes(
        cube=cube,
        owner=owner,
        match_length=length,
        score=score,
        crawford=crawford and max(score) == length - 1 and cube == 1 and owner is None,
        jacoby=jacoby and has_money_cube,
        beavers=beavers and has_money_cube,
        cube_limit=limit,
    )
