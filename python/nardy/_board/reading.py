"""Positions and dice as a command or a request gives them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nardy import _core
from nardy._board.position import Position
from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError, ParseError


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
    position, dice, stakes = _core.read_position(text, dict(rules))
    return Given(Position._of(position), dice, Stakes._of(stakes) if stakes else None)


def parse_dice(text: str) -> tuple[int, int]:
    first, second = _core.read_dice(text)
    return first, second


def is_dice(text: str) -> bool:
    try:
        return bool(parse_dice(text))
    except ParseError:
        return False
