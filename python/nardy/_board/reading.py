"""Positions and dice as a command or a request gives them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from nardy._board.position import Position
from nardy._board.situation import Situation
from nardy._notation.position_id import POSITION_ID
from nardy._notation.position_text import tidy
from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError, InvalidPositionError, ParseError

_DICE = re.compile(r"\s*([1-6])\s*[-,:]?\s*([1-6])\s*")
_HOME = 6
_HEAD = 24
_PILED = 7


@dataclass(frozen=True)
class Given:
    """A position, with the dice and the stakes that its form carried."""

    position: Position
    dice: tuple[int, int] | None = None
    stakes: Stakes | None = None
    included: tuple[str, ...] = ()  # Moves that are to be judged in full.
    warning: str | None = None  # Why it may not be the position that was meant.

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
    if situation is not None:
        return Given(situation.position._under(rules), situation.dice, situation.stakes)
    position = Position._parse(text, rules)
    is_bare_id = "game" not in rules and POSITION_ID.fullmatch(tidy(text))
    return Given(position, warning=_other_game(position) if is_bare_id else miscount(position))


def miscount(position: Position) -> str | None:
    """Where no checker is ever hit, none leaves the home once its side has borne off."""
    if not any(position.off) or position.rules._facts.hits:
        return None
    sides = zip(
        ("the side on roll", "the opponent"),
        (position.mine, position.theirs),
        position.off,
        strict=True,
    )
    for name, side, off in sides:
        if off and max(side, default=0) > _HOME:
            return (
                f"{name} has {off} borne off while not all of its checkers are home, which cannot "
                "arise in a game: is one miscounted?"
            )
    return None


def _other_game(position: Position) -> str | None:
    """A Position ID does not name its game, but only long nardy piles checkers on the 24 point."""
    if position.mine.get(_HEAD, 0) + position.theirs.get(_HEAD, 0) >= _PILED:
        with suppress(InvalidPositionError):
            position._under({"game": "long"})
            return "this ID is read as backgammon, but looks like long nardy: give --game long"
    return None


def parse_dice(text: str) -> tuple[int, int]:
    found = _DICE.fullmatch(text)
    if found is None:
        raise ParseError(
            f"cannot read the dice {text[:40]!r}: write two of 1 to 6, as 65, 6-5 or 6,5"
        )
    return int(found[1]), int(found[2])


def is_dice(text: str) -> bool:
    return _DICE.fullmatch(text) is not None
