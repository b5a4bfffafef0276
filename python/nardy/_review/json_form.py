"""The JSON form of a review, under the field names of the API."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from nardy._review.decisions import Choice, Decision, GameReview, PlayerReview

if TYPE_CHECKING:
    from nardy._review.report import Review

FORMAT = "nardy-review"
VERSION = 1


def review_data(review: Review) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        **_fields(review, "depth length score winner warnings"),
        **_fields(review, "cube_limit jacoby beavers opening deep network fingerprint"),
        "rules": str(review.rules),
        "tags": dict(review.tags),
        "players": [
            {**_player(player), "mistakes": [_mistake(each) for each in player.mistakes]}
            for player in review.players
        ],
        "games": [_game(game) for game in review.games],
    }


def _fields(value: object, names: str) -> dict[str, Any]:
    found = {name: getattr(value, name) for name in names.split()}
    return {name: list(each) if isinstance(each, tuple) else each for name, each in found.items()}


def _player(player: PlayerReview) -> dict[str, Any]:
    return _fields(
        player,
        "name pr play_pr cube_pr plays play_loss cube_decisions cube_loss errors blunders luck",
    )


def _mistake(decision: Decision) -> dict[str, Any]:
    return _fields(decision, "game turn kind loss grade")


def _game(game: GameReview) -> dict[str, Any]:
    return {
        **_fields(game, "score crawford winner points ending number"),
        "players": [_player(player) for player in game.players],
        "decisions": [decision_data(decision) for decision in game.decisions],
    }


def decision_data(decision: Decision) -> dict[str, Any]:
    return {
        **_fields(decision, "game turn player kind on_roll dice loss grade counted luck illegal"),
        **_fields(decision, "weight phase"),
        "position": str(decision.position),
        "stakes": decision.stakes._data(),
        "played": _choice(decision.played),
        "best": _choice(decision.best),
        "choices": [_choice(choice) for choice in decision.choices],
    }


def _choice(choice: Choice) -> dict[str, Any]:
    return _fields(choice, "name equity loss depth win win_gammon lose_gammon trials")
