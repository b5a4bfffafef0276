"""A review as plain text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from nardy._review import wording
from nardy._review.decisions import PlayerReview
from nardy._support.tables import table

if TYPE_CHECKING:
    from nardy._review.report import Review


def text(review: Review, mistakes: int) -> str:
    names = wording.names(review)
    score = f"{names[0]} {review.score[0]}-{review.score[1]} {names[1]}"
    parts = [
        f"{score}\n{wording.heading(review)}; depth {review.depth}"
        + ", then rollouts" * review.deep,
        totals(zip(names, review.players, strict=True)),
    ]
    for name, player in zip(names, review.players, strict=True):
        rows = [
            (
                wording.game_number(review, each),
                each.turn + 1,
                wording.roll(each),
                each.played.name,
                each.best.name,
                f"{each.loss:.3f}",
            )
            for each in player.mistakes[:mistakes]
        ]
        if rows:
            listed = table(("game", "turn", "roll", "played", "best", "loss"), rows, left=(2, 3, 4))
            parts.append(f"Worst mistakes of {name}\n{listed}")
    return "\n\n".join(parts)


def totals(players: Iterable[tuple[str, PlayerReview]]) -> str:
    return table(
        ("player", "PR", "checkers", "cube", "decisions", "errors", "blunders", "luck"),
        [
            (
                name,
                *map(wording.rate, (player.pr, player.play_pr, player.cube_pr)),
                player.plays + player.cube_decisions,
                player.errors,
                player.blunders,
                wording.signed(player.luck),
            )
            for name, player in players
        ],
    )
