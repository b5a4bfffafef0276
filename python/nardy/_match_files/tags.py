"""The `; [Name "value"]` lines at the head of a .mat file, which say what game it holds."""

from __future__ import annotations

import re
from collections.abc import Mapping

from nardy._board.position import Position
from nardy._core import column_name, is_own_tag
from nardy._rules.rules import BACKGAMMON, LONG, Rules
from nardy._support.errors import NardyError, ParseError

TAG = re.compile(r'[;#]?\s*\[([^"“«\]]+)["“«](.*)["”»]\s*\]')
_OF_A_GAME = re.compile(r"(?i)(break|setup) ([0-9]{1,9})")
SET_UP = re.compile(r"([^;]*)(?:; cube ([0-9]{1,5}))?(?:; owner ([12]))?")
_LONG_NARDY = re.compile(r"(?i)^(?!.*(?:short|коротк)).*(?:long|nard|длин|нард)")


def _symmetric(side: dict[int, int]) -> Position:
    return Position(side, side, Rules("backgammon", checkers=sum(side.values())))


VARIATIONS = {
    "Backgammon": Position.start(BACKGAMMON),
    "Long Nardy": Position.start(LONG),
    "NackGammon": Position.parse("nackgammon"),
    "HyperGammon (1)": _symmetric({24: 1}),
    "HyperGammon (2)": _symmetric({24: 1, 23: 1}),
    "HyperGammon (3)": Position.parse("hypergammon"),
}


def tag(tags: Mapping[str, str], name: str) -> str | None:
    """The value of a tag, whatever the case of its name."""
    return next((value.strip() for key, value in tags.items() if key.lower() == name), None)


def switch(tags: Mapping[str, str], name: str) -> bool | None:
    """The value of an On or Off tag, or None if the file does not say."""
    value = tag(tags, name)
    return None if not value else value.lower() in ("on", "yes", "true", "1")


def notes(tags: Mapping[str, str]) -> dict[str, str]:
    """The tags that do not change how the match is played."""
    return {name: value for name, value in tags.items() if not is_own_tag(name)}


def by_game(tags: Mapping[str, str], kind: str) -> dict[int, str]:
    """The values of tags such as `Break 3`, by the game's number."""
    names = filter(None, map(_OF_A_GAME.fullmatch, tags))
    return {int(name[2]): tags[name[0]] for name in names if name[1].lower() == kind}


def likely_starts(tags: Mapping[str, str], likeliest: str) -> list[Position]:
    """The boards that the games may start from, the likeliest first."""
    if start := tag(tags, "start"):
        try:
            return [Position.parse(start)]
        except NardyError as error:
            raise ParseError(f"the starting position: {error}") from None
    variation = tag(tags, "variation") or ""
    if _LONG_NARDY.match(variation):
        return [VARIATIONS["Long Nardy"]]
    named = [board for name, board in VARIATIONS.items() if name.lower() == variation.lower()]
    if named:  # Programs write "Backgammon" by default, so the plays have the last word.
        return [*named, VARIATIONS["Long Nardy"]]
    return sorted(VARIATIONS.values(), key=lambda board: board != VARIATIONS[likeliest])


def seated(
    columns: tuple[str, str] | None, tags: dict[str, str]
) -> tuple[tuple[str, str], dict[str, str]]:
    """The players from left to right, and the tags with Player 1 on the left."""
    first, second = (tags.get(f"Player {seat}", f"Player {seat}") for seat in (1, 2))
    if columns in (None, (column_name(first, 0), column_name(second, 1))):
        return (first, second), tags  # The tags keep what a score line cannot.
    assert columns is not None
    if columns == (second, first):  # As eXtreme Gammon writes them.
        other = {"Player 1 ": "Player 2 ", "Player 2 ": "Player 1 "}
        tags = {other.get(name[:9], name[:9]) + name[9:]: value for name, value in tags.items()}
    return columns, tags
