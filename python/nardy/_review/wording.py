"""How pages and files name a review's players, games and positions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nardy import _core
from nardy._board.situation import Situation
from nardy._review.decisions import Decision
from nardy._rules.rules import BACKGAMMON

if TYPE_CHECKING:
    from nardy._review.report import Review


def names(review: Review) -> list[str]:
    return [_core.shown_name(player.name, seat) for seat, player in enumerate(review.players)]


def game_number(review: Review, decision: Decision) -> int:
    return review.games[decision.game].number or decision.game + 1


def situation_text(decision: Decision) -> str:
    """What to paste into another command to look at this decision again."""
    if decision.position.rules != BACKGAMMON:
        return str(decision.position)
    doubled = decision.kind == "take"
    return Situation(decision.position, decision.dice, decision.stakes, doubled=doubled).xgid
