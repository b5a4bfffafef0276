"""A review as one HTML page. The template lays it out; this module prepares what it shows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from nardy._drawing import svg
from nardy._review import wording
from nardy._review.decisions import BLUNDER, ERROR, Choice, Decision, GameReview
from nardy._support.files import printable

if TYPE_CHECKING:
    from nardy._review.report import Review

_WORST_SHOWN = 3  # For each player.
_NOTABLE_LUCK = 0.3
_GRAPH_RANGE = 1.5
_TAGS_SHOWN = ("Event", "Round", "Site", "EventDate")


@dataclass(frozen=True)
class Step:
    """One stop of the viewer. A cube that was rightly held is a footnote to the play after it."""

    index: int
    decision: Decision
    held_cube: Decision | None
    x: float  # On the game's graph, in percent.
    y: float

    @property
    def rows(self) -> list[Choice]:
        decision = self.decision
        return [*decision.choices, *([decision.played] if decision.illegal else [])]

    @property
    def pips(self) -> tuple[int, int]:
        pips = self.decision.position.pips
        return pips[::-1] if self.decision.on_roll else pips

    @property
    def cube_holder(self) -> int | None:
        on_roll = self.decision.on_roll
        return {"mine": on_roll, "theirs": 1 - on_roll, None: None}[self.decision.stakes.owner]

    def board(self, choice: Choice | None = None) -> Markup:
        """Player 0 always sits at the bottom."""
        decision = self.decision
        move = choice.move if choice else None
        return Markup(
            decision.position.svg(move=move, dice=decision.dice, flipped=bool(decision.on_roll))
        )

    def arrows(self, choice: Choice) -> Markup:
        """A layer for the board, so that a page need not hold a whole board for each choice."""
        if choice.move is None:
            return Markup()
        seat = svg._Seat(self.decision.position.rules, near=not self.decision.on_roll)
        return Markup("".join(svg._arrows(seat, choice.move)))


def render(review: Review) -> str:
    games: list[list[Step]] = []
    first = 0
    for game in review.games:
        games.append(list(_steps(game, first)))
        first += len(games[-1])
    step_of = {id(step.decision): step for steps in games for step in steps}
    tags = review.tags
    return (
        _environment()
        .get_template("page.html")
        .render(
            review=review,
            names=wording.names(review),
            heading=wording.heading(review),
            notes=[printable(tags[name]) for name in _TAGS_SHOWN if tags.get(name, "").strip()],
            games=list(zip(review.games, games, strict=True)),
            worst=[
                [step_of[id(mistake)] for mistake in player.mistakes[:_WORST_SHOWN]]
                for player in review.players
            ],
            gammon=review.rules._facts.gammon,
            limits={"error": ERROR, "blunder": BLUNDER, "luck": _NOTABLE_LUCK},
            unit=50 / _GRAPH_RANGE,
            view_box=f"0 0 {svg._WIDTH} {svg._HEIGHT}",
        )
    )


def _steps(game: GameReview, first: int) -> Iterator[Step]:
    stops: list[tuple[Decision, Decision | None]] = []
    held = None
    for decision in game.decisions:
        if decision.played.name == "no double" and not decision.grade:
            held = decision if decision.counted else None
        else:
            stops.append((decision, held))
            held = None
    for at, (decision, held) in enumerate(stops):
        equity = decision.played.equity * (-1 if decision.player else 1)
        height = max(-1.0, min(1.0, equity / _GRAPH_RANGE))
        x, y = 100 * (at + 1) / len(stops), 50 - 50 * height
        yield Step(first + at, decision, held, round(x, 2), round(y, 2))


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "counted": wording.count,
        "percent": lambda chance: f"{100 * chance:z.1f}",
        "printable": printable,
        "rate": wording.rate,
        "roll": wording.roll,
        "signed": lambda equity: wording.signed(equity).replace("-", "\u2212"),
        "situation": wording.situation_text,
    }
    return environment
