"""The phrases that the terminal summary and the page share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nardy._board.situation import Situation
from nardy._review.decisions import Decision
from nardy._rules.rules import BACKGAMMON
from nardy._support.files import printable

if TYPE_CHECKING:
    from nardy._review.report import Review

_LONGEST_NAME = 40


def shown_name(name: str, seat: int) -> str:
    name = printable(name).strip() or f"Player {seat + 1}"
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 3] + "..."


def names(review: Review) -> list[str]:
    return [shown_name(player.name, seat) for seat, player in enumerate(review.players)]


def heading(review: Review) -> str:
    """With the terms that the match was judged under."""
    game, options = review.rules._facts.title.capitalize(), str(review.rules).split()[1:]
    stakes = f"match to {review.length}" if review.length else "money play"
    cube = {None: "with the cube", 1: "no cube"}.get(
        review.cube_limit, f"cube up to {review.cube_limit}"
    )
    terms = [stakes, cube, *["Jacoby rule"] * review.jacoby, *["beavers"] * review.beavers]
    if review.opening is None:  # The first release did not record them.
        del terms[1:]
    elif review.opening == "reroll" or not review.rules._facts.opens_with_both_dice:
        terms.append(f"opening {review.opening}")
    unfinished = ["unfinished"] if review.length and review.winner is None else []
    games = count(len(review.games), "game")
    if broken := sum(each.ending == "broken_off" for each in review.games):
        games += f" ({broken} judged only in part)"
    return ", ".join([game, *options, *terms, games, *unfinished])


def game_number(review: Review, decision: Decision) -> int:
    return review.games[decision.game].number or decision.game + 1


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def rate(pr: float | None) -> str:
    return "-" if pr is None else f"{pr:.1f}"


def signed(equity: float) -> str:
    return f"{equity:+z.3f}"


def roll(decision: Decision) -> str:
    return "{}{}".format(*decision.dice) if decision.dice else "cube"


def situation_text(decision: Decision) -> str:
    """What to paste into another command to look at this decision again."""
    if decision.position.rules != BACKGAMMON:
        return str(decision.position)
    doubled = decision.kind == "take"
    return Situation(decision.position, decision.dice, decision.stakes, doubled=doubled).xgid
