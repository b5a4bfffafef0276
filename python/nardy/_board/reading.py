"""Positions and dice as a command or a request gives them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nardy._board.position import Position
from nardy._board.situation import Situation
from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError, ParseError

_DICE = re.compile(r"\s*([1-6])\s*[-,:]?\s*([1-6])\s*")


@dataclass(frozen=True)
class Given:
    """A position, with the dice and the stakes that its form carried."""

    position: Position
    dice: tuple[int, int] | None = None
    stakes: Stakes | None = None
    included: tuple[str, ...] = ()  # Moves that are to be judged in full.

    def roll(self, text: str | None) -> tuple[int, int]:
        """The dice in `text`, or else the position's own roll."""
        if text is not None:
            return parse_dice(text)
        if self.dice is None:
            raise InvalidArgumentError("the position holds no roll: give the dice, such as 65")
        return self.dice


def read_position(text: str, rules: Mapping[str, Any]) -> Given:
    """`rules` holds the fields of Rules that the caller has fixed."""
    situation = Situation._from_id(text)
    if situation is None:
        return Given(Position._parse(text, rules))
    return Given(situation.position._under(rules), situation.dice, situation.stakes)


def parse_dice(text: str) -> tuple[int, int]:
    found = _DICE.fullmatch(text)
    if found is None:
        raise ParseError(
            f"cannot read the dice {text[:40]!r}: write two of 1 to 6, as 65, 6-5 or 6,5"
        )
    return int(found[1]), int(found[2])


def is_dice(text: str) -> bool:
    return _DICE.fullmatch(text) is not None
