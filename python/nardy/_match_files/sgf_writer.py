"""Writing a match as GNU Backgammon saves one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nardy import _core
from nardy._board.position import Position
from nardy._match_files import tags
from nardy._match_files.dates import respelled
from nardy._match_files.sgf_reader import COLOURS, NOTES, RULE_WORDS, point_of
from nardy._records.actions import Turn
from nardy._records.game import Game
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
    return key + "[" + re.sub(r"[]\\]", r"\\\g<0>", _core.one_line(text)) + "]"


def _variation(match: Match) -> str | None:
    return next(
        (word for word, name in RULE_WORDS.items() if tags.VARIATIONS[name] == match.position), None
    )


def _root(match: Match, game: Game, number: int) -> str:
    rules = {
        "NoCube": match.cube_limit == 1 or not match.cube_known,  # SGF must say one or the other.
        "Crawford": match.crawford,
        "CrawfordGame": game.crawford,
        "Jacoby": match.jacoby,
    }
    words = [word for word, applies in rules.items() if applies] + list(
        filter(None, [_variation(match)])
    )
    notes = match.tags | {"EventDate": respelled(match.tags.get("EventDate", ""), "-")}
    parts = [
        "FF[4]GM[6]CA[UTF-8]AP[nardy:1]",
        f"MI[length:{match.length}][game:{number - 1}][ws:{game.score[0]}][bs:{game.score[1]}]",
        *(_text(f"P{colour}", name) for colour, name in zip(COLOURS, match.players, strict=True)),
        *(_text(key, notes[name]) for key, name in NOTES.items() if notes.get(name)),
    ]
    if words:
        parts.append(f"RU[{':'.join(words)}]")
    if game.winner is not None:
        resigned = game.ending in ("resignation", "broken_off")
        parts.append(f"RE[{COLOURS[game.winner]}+{game.points}{'R' * resigned}]")
    return "".join(parts)


def _nodes(match: Match, game: Game) -> Iterator[str]:
    starter = game.history[0].player if game.history else game.player or 0
    if set_up := game.set_up:
        yield f"CV[{set_up.cube}]"
        yield f"CP[{'c' if set_up.owner is None else COLOURS[set_up.owner].lower()}]"
        yield _board(set_up.position, starter)
    elif not _variation(match) and match.position != tags.VARIATIONS["Backgammon"]:
        yield _board(match.position, starter)
    for action in game.history:
        if not isinstance(action, Turn):
            word = "double" if action.action == "beaver" else action.action
            yield f"{COLOURS[action.player]}[{word}]"
        elif action.after is None or len(steps := action._steps) > _MOST_STEPS:
            raise InvalidArgumentError(
                f"SGF cannot hold the play {action.notation}: write .mat or .json"
            )
        else:
            letters = "".join(_LETTERS[action.player][point] for step in steps for point in step)
            yield "{}[{}{}{}]".format(COLOURS[action.player], *action.dice, letters)
    if game.dice is not None and game.player is not None:
        yield "PL[{}]DI[{}{}]".format(COLOURS[game.player], *game.dice)


def _board(position: Position, starter: int) -> str:
    node = f"PL[{COLOURS[starter]}]AE[a:y]"
    for seat, side in ((starter, position.mine), (1 - starter, position.theirs)):
        node += f"A{COLOURS[seat]}" + "".join(
            f"[{_LETTERS[seat][at]}]" * n for at, n in side.items()
        )
    return node
