"""How a file numbers the points: for each mover or for the whole board, falling or rising."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple

from nardy import _core
from nardy._board.position import Position
from nardy._rules.rules import BAR, OFF, Rules
from nardy._support.errors import IllegalMoveError, ParseError

_POINT = re.compile(r"(?<![(0-9])[0-9]{1,2}(?![)0-9])")


class Numbering(NamedTuple):
    """One player's way to number the points."""

    rising: bool = False
    shifted: bool = False  # Counted along the other player's track, half a board away.
    from_zero: bool = False  # The points are 0 to 23, and 24 is off.

    def to_own(self, play: str, position: Position) -> str:
        """The same play in the mover's own falling numbers."""
        no_bar = not position.rules._facts.hits
        if not (self.rising or self.shifted or (no_bar and str(BAR) in play)):
            return play

        def own(found: re.Match[str]) -> str:
            point = int(found[0]) + self.from_zero
            if no_bar and point in (OFF, BAR):
                return "off"
            if point > BAR:
                return found[0]
            point = BAR - point if self.rising else point
            return str(position.rules._facing(point) if self.shifted else point)

        return _POINT.sub(own, play)


def _numberings(rules: Rules) -> list[Numbering]:
    """Where the sides run opposite ways, the other's numbers are simply one's own, rising."""
    if rules._facing(1) == BAR - 1:
        return [Numbering(), Numbering(rising=True)]
    from_one = [Numbering(rising, shifted) for shifted in (False, True) for rising in (False, True)]
    return from_one + [Numbering(True, shifted, from_zero=True) for shifted in (False, True)]


def detect_numbering(play: str, position: Position, dice: tuple[int, int]) -> Numbering:
    """The numbering in which a player's first play is legal, or else moves its checkers on."""
    plausible = []
    for numbering in _numberings(position.rules):
        with suppress(ParseError):
            try:
                position.parse_move(own := numbering.to_own(play, position), dice)
            except IllegalMoveError as error:
                forward = all(source > target for source, target in _core.read_hops(own))
                if forward and error.reason != "no_checker":
                    plausible.append(numbering)
            else:
                return numbering
    return plausible[0] if plausible else Numbering()
