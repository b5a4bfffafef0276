"""What the pages show of a review. It is rounded, since a long match has a great deal of it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from nardy._board.view import View, view_form
from nardy._review import wording
from nardy._review.decisions import Choice, Decision, GameReview, PlayerReview
from nardy._support.files import printable

if TYPE_CHECKING:
    from nardy._review.report import Review

Data = dict[str, Any]

_TAGS_SHOWN = ("Event", "Round", "Site", "EventDate")


def review_data(review: Review) -> Data:
    tags = review.tags
    return {
        **terms_data(review),
        "notes": [printable(tags[name]) for name in _TAGS_SHOWN if tags.get(name, "").strip()],
        "warnings": list(map(printable, review.warnings)),
        "players": list(map(player_data, review.players)),
        "games": [
            {
                **{
                    name: getattr(game, name)
                    for name in ("score", "crawford", "winner", "points", "ending")
                },
                "number": game.number or index + 1,
                "pr": [player.pr for player in game.players],
                "steps": list(_steps(game)),
            }
            for index, game in enumerate(review.games)
        ],
    }


def terms_data(review: Review) -> Data:
    names = [
        "length",
        "score",
        "winner",
        "cube_limit",
        "jacoby",
        "beavers",
        "opening",
        "depth",
        "deep",
    ]
    return {
        "names": wording.names(review),
        "rules": str(review.rules),
        **{name: getattr(review, name) for name in names},
    }


def player_data(player: PlayerReview) -> Data:
    names = ["pr", "play_pr", "cube_pr", "plays", "cube_decisions", "errors", "blunders", "luck"]
    return {name: getattr(player, name) for name in names}


def _steps(game: GameReview) -> Iterator[Data]:
    """The viewer's stops. A cube that was rightly held is a footnote to the next play."""
    held = None
    for decision in game.decisions:
        if decision.played.name == "no double" and not decision.grade:
            held = (
                {c.name: round(c.equity, 3) for c in decision.choices} if decision.counted else None
            )
        else:
            yield step_data(decision) | {"held": held}
            held = None


def step_data(decision: Decision) -> Data:
    view = View.of(decision.position, decision.on_roll)
    rows = [*decision.choices, *[decision.played] * bool(decision.illegal)]
    return {
        **{
            name: getattr(decision, name)
            for name in ("turn", "player", "kind", "dice", "grade", "in_doubt", "illegal")
        },
        "position": str(decision.position),
        "id": wording.situation_text(decision),
        "stakes": decision.stakes._data(),
        "view": view_form(view),
        "luck": decision.luck and round(decision.luck, 2),
        "loss": round(decision.loss, 3),
        "played": len(rows) - 1 if decision.illegal else rows.index(decision.played),
        "choices": [_choice(choice, view) for choice in rows],
    }


def _choice(choice: Choice, view: View) -> Data:
    chances = [round(1000 * p) for p in (choice.win, choice.win_gammon, choice.lose_gammon)]
    return {
        "name": choice.name,
        "steps": view.steps(choice.move.steps) if choice.move else (),
        "equity": round(choice.equity, 3),
        "depth": choice.depth,
        "trials": choice.trials,
        "chances": chances,
    }
