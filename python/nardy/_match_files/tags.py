"""The `; [Name "value"]` lines at the head of a .mat file, which say what game it holds."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from nardy._board.position import Position
from nardy._rules.rules import BACKGAMMON, LONG, Rules
from nardy._support.errors import NardyError, ParseError
from nardy._support.files import is_plain

if TYPE_CHECKING:
    from nardy._records.match import Match

# Written from the match itself, and so kept out of Match.tags.
_OWN_TAGS = frozenset(
    ("player 1", "player 2", "variation", "start", "opening", "crawford", "jacoby", "beaver")
)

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
    return {
        name: value
        for name, value in tags.items()
        if name.lower() not in _OWN_TAGS and not _OF_A_GAME.fullmatch(name)
    }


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


def own_tags(match: Match) -> dict[str, str]:
    """The tags from which the rules of a match are read back."""
    tags = {"Player 1": match.players[0], "Player 2": match.players[1]}
    named = (name for name, board in VARIATIONS.items() if board == match.position)
    tags["Variation"] = next(named, match.rules._facts.title.title())
    if VARIATIONS[tags["Variation"]] != match.position:
        tags["Start"] = str(match.position)
    if not match.rules._facts.opens_with_both_dice or match.opening != "both_dice":
        tags["Opening"] = match.opening
    switches = {"Jacoby": match.jacoby, "Beaver": match.beavers}
    for name, on in ({"Crawford": match.crawford} if match.length else switches).items():
        if match.cube_known:  # Each of these tags would show a cube.
            tags[name] = "On" if on else "Off"
    tags |= limit_tag(match)
    for number, game in zip(match.game_numbers, match.games, strict=True):
        if set_up := game.set_up:
            owner = "" if set_up.owner is None else f"; owner {set_up.owner + 1}"
            tags[f"Setup {number}"] = f"{set_up.position}; cube {set_up.cube}{owner}"
        if game.ending == "broken_off":
            boardless = (turn.notation for turn in game.turns if turn.after is None)
            tags[f"Break {number}"] = next(boardless, "")
    return tags


def limit_tag(match: Match) -> dict[str, str]:
    return {} if match.cube_limit is None else {"CubeLimit": str(match.cube_limit)}


def one_line(text: str, limit: int = 200) -> str:
    """Text without control codes, short enough for the line buffers of other programs."""
    return "".join(c if is_plain(c) else " " for c in text[:limit])


def column_name(name: str, seat: int) -> str:
    """A name that cannot be mistaken for a score, a rating or a comment on a score line."""
    words = re.sub(r"[:;#\[]|,(?=\s*[0-9])", " ", one_line(name, 60)).split()
    return " ".join(words) or f"Player {seat + 1}"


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
