"""The JSON form of a match."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from nardy._match_files.tags import limit_tag
from nardy._records.actions import CubeAction, Turn
from nardy._records.game import Game

if TYPE_CHECKING:
    from nardy._records.match import Match

FORMAT = "nardy-match"
VERSION = 2  # It adds `set_up`, and is written only for a match that has one.


def match_data(match: Match) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION if any(game.set_up for game in match.games) else 1,
        **head_data(match),
        "games": [
            _game_data(game) | ({} if game._number is None else {"number": game._number})
            for game in match.games
        ],
    }


def head_data(match: Match) -> dict[str, Any]:
    return {
        "players": list(match.players),
        "length": match.length,
        "rules": str(match.rules),
        "position": str(match.position),
        "opening": match.opening,
        "crawford": match.crawford,
        "jacoby": match.jacoby,
        "beavers": match.beavers,
        **({} if match.cube_known else {"cube_known": False}),
        "tags": match.tags | limit_tag(match),
        "score": list(match.score),
        "winner": match.winner,
        "warnings": list(match.warnings),
    }


def _game_data(game: Game) -> dict[str, Any]:
    turns: list[dict[str, Any]] = []
    cube_actions = []
    for action in game.history:
        if isinstance(action, CubeAction):
            told = {"player": action.player, "action": action.action, "value": action.value}
            cube_actions.append({"turn": len(turns), **told})
        else:
            turns.append(_turn_data(action))
    set_up = game.set_up
    return {
        **({"set_up": set_up._asdict() | {"position": str(set_up.position)}} if set_up else {}),
        "score": list(game.score),
        "crawford": game.crawford,
        "winner": game.winner,
        "points": game.points,
        "ending": game.ending,
        "turns": turns,
        "cube_actions": cube_actions,
        "player": game.player,
        "dice": game.dice and list(game.dice),
    }


def _turn_data(turn: Turn) -> dict[str, Any]:
    return {
        "player": turn.player,
        "position": str(turn.position),
        "dice": list(turn.dice),
        "move": turn.notation,
        "illegal": turn.illegal,
    }
