"""Writing a match as GNU Backgammon saves one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nardy._match_files import tags
from nardy._match_files.sgf_reader import COLOURS, NOTES, VARIATIONS, point_of
from nardy._records.actions import Turn
from nardy._records.game import Game
from nardy._records.judging import steps_of
from nardy._support.errors import InvalidArgumentError

if TYPE_CHECKING:
    from nardy._records.match import Match

_LETTERS = [
    {point_of(chr(code), seat): chr(code) for code in range(ord("a"), ord("z") + 1)}
    for seat in (0, 1)
]
_MOST_STEPS = 4


def match_text(match: Match) -> str:
    if not match.rules._facts.has_ids:
        raise InvalidArgumentError(
            f"SGF cannot hold {match.rules._facts.title}: write .mat or .json"
        )
    if not match.games:
        raise InvalidArgumentError("SGF cannot hold a match with no game: write .mat or .json")
    return "".join(
        "(;" + "\n;".join([_root(match, game, number), *_nodes(match, game)]) + ")\n"
        for number, game in zip(match.game_numbers, match.games, strict=True)
    )


def _text(key: str, text: str) -> str:
    return key + "[" + re.sub(r"[]\\]", r"\\\g<0>", tags.one_line(text)) + "]"


def _variation(match: Match) -> str | None:
    return next(
        (word for word, name in VARIATIONS.items() if tags.VARIATIONS[name] == match.position), None
    )


def _root(match: Match, game: Game, number: int) -> str:
    rules = {
        "NoCube": match.cube_limit == 1,
        "Crawford": match.crawford,
        "CrawfordGame": game.crawford,
        "Jacoby": match.jacoby,
    }
    words = [word for word, applies in rules.items() if applies] + list(
        filter(None, [_variation(match)])
    )
    parts = [
        "FF[4]GM[6]CA[UTF-8]AP[nardy:1]",
        f"MI[length:{match.length}][game:{number - 1}][ws:{game.score[0]}][bs:{game.score[1]}]",
        *(_text(f"P{colour}", name) for colour, name in zip(COLOURS, match.players, strict=True)),
        *(_text(key, match.tags[name]) for key, name in NOTES.items() if name in match.tags),
    ]
    if words:
        parts.append(f"RU[{':'.join(words)}]")
    if game.winner is not None:
        resigned = game.ending in ("resignation", "broken_off")
        parts.append(f"RE[{COLOURS[game.winner]}+{game.points}{'R' * resigned}]")
    return "".join(parts)


def _nodes(match: Match, game: Game) -> Iterator[str]:
    if game.turns and not _variation(match) and match.position != tags.VARIATIONS["Backgammon"]:
        yield _set_up(game.turns[0])
    for action in game.history:
        if not isinstance(action, Turn):
            word = "double" if action.action == "beaver" else action.action
            yield f"{COLOURS[action.player]}[{word}]"
        elif action.after is None or len(steps := steps_of(action)) > _MOST_STEPS:
            raise InvalidArgumentError(
                f"SGF cannot hold the play {action.notation}: write .mat or .json"
            )
        else:
            letters = "".join(_LETTERS[action.player][point] for step in steps for point in step)
            yield "{}[{}{}{}]".format(COLOURS[action.player], *action.dice, letters)
    if game.dice is not None and game.player is not None:
        yield "PL[{}]DI[{}{}]".format(COLOURS[game.player], *game.dice)


def _set_up(first: Turn) -> str:
    node = f"PL[{COLOURS[first.player]}]AE[a:y]"
    for seat, side in (
        (first.player, first.position.mine),
        (1 - first.player, first.position.theirs),
    ):
        node += f"A{COLOURS[seat]}" + "".join(
            f"[{_LETTERS[seat][at]}]" * n for at, n in side.items()
        )
    return node
