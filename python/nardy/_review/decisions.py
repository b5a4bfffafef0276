"""What a review says of one decision, one game and one player."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, Self, TypeVar

from nardy import _core
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._rules.stakes import Stakes

Kind = Literal["play", "double", "take"]
Grade = Literal["error", "blunder"]
Phase = Literal["opening", "middle", "block", "race", "bear_off"]

_Value = TypeVar("_Value")


def value_of(kind: type[_Value], data: dict[str, Any], **replaced: object) -> _Value:
    """From the core's JSON, which also holds what a value works out for itself."""
    found = {each.name: data[each.name] for each in fields(kind) if each.name in data}  # type: ignore[arg-type]
    return kind(
        **{name: tuple(v) if isinstance(v, list) else v for name, v in found.items()} | replaced
    )


@dataclass(frozen=True, kw_only=True)
class Choice:
    """One way to decide, valued for the player who decides.

    Attributes:
        name: A play, or "no double", "double", "take", "drop" or "beaver".
        move: The play, if it is a legal one.
        equity: Cubeful, and normalised to the cube as it stood.
        loss: How far it falls short of the best choice.
        depth: How deep it was searched.
        win: The chance to win the game. The gammon chances include backgammons.
        trials: The trials that it was rolled out for; 0 if it was judged by search.
    """

    __module__ = "nardy"

    name: str
    move: Move | None = field(default=None, repr=False)
    equity: float
    loss: float
    depth: int
    win: float
    win_gammon: float
    lose_gammon: float
    trials: int = 0


@dataclass(frozen=True, kw_only=True)
class Decision:
    """A play or a cube decision, and what it cost.

    Attributes:
        game: An index into `Match.games`.
        turn: An index into `Game.turns`. A cube decision comes before that turn.
        player: Who decided, 0 or 1.
        kind: "play", "double" (whether to) or "take" (the answer to a double).
        on_roll: Who is on roll, and so whose view `position` and `stakes` give.
        dice: The roll of a play.
        played: What the player did.
        choices: The best few, best first, and `played` among them unless it was illegal.
        counted: Whether it enters the error rate. Forced, obvious and illegal ones do not.
        luck: For a play, how much equity the roll gained over an average one.
        illegal: The rule that an illegal play broke.
        weight: What its loss is multiplied by for the grade and the totals, as in eXtreme Gammon:
            1.5 in a one-point match, and 0.952 in NackGammon.
        uncertainty: The likely error of `loss`. None for an illegal play, and in old reviews.
        in_doubt: Whether it may deserve another grade.
    """

    __module__ = "nardy"

    game: int
    turn: int
    player: int
    kind: Kind
    on_roll: int = field(repr=False)
    position: Position = field(repr=False)
    stakes: Stakes = field(repr=False)
    dice: tuple[int, int] | None = None
    played: Choice
    choices: tuple[Choice, ...] = field(repr=False)
    counted: bool = field(repr=False)
    luck: float | None = None
    illegal: str | None = None
    weight: float = field(default=1.0, repr=False)
    uncertainty: float | None = field(default=None, repr=False)
    in_doubt: bool = field(default=False, repr=False)

    @classmethod
    def _of(cls, data: dict[str, Any]) -> Self:
        position, dice = Position.parse(data["position"]), data["dice"]

        def choice(each: dict[str, Any], *, legal: bool = True) -> Choice:
            move = position.parse_move(each["name"], dice) if dice and legal else None
            return Choice(**each, move=move)

        stakes, choices = Stakes(**data["stakes"]), tuple(map(choice, data["choices"]))
        played = choice(data["played"], legal=data["illegal"] is None)
        return value_of(cls, data, position=position, stakes=stakes, played=played, choices=choices)

    def _data(self) -> dict[str, Any]:
        """As the core reads it, which supplies the fields that old pickles lack."""
        played, *choices = (vars(each) | {"move": None} for each in (self.played, *self.choices))
        situation = {"position": str(self.position), "stakes": self.stakes._data()}
        return vars(self) | situation | {"played": played, "choices": choices}

    @property
    def best(self) -> Choice:
        """The engine's choice."""
        return self.choices[0]

    @property
    def loss(self) -> float:
        """The equity given up."""
        return self.played.loss

    @property
    def phase(self) -> Phase:
        """The "opening" is eight turns; "bear_off" once the side on roll is home; "race" without
        contact; "block" while a side holds five points in a row; or else "middle".
        """
        phase: Phase = _core.decision_phase(self.position._native, self.turn)
        return phase

    @property
    def grade(self) -> Grade | None:
        """An "error" loses 0.02 or more, and a "blunder" 0.08."""
        return _core.grade(self.weight * self.loss) if self.counted else None


@dataclass(frozen=True, kw_only=True)
class PlayerReview:
    """One player's totals.

    Attributes:
        plays: How many checker plays count, and `play_loss` the equity that they gave up.
        cube_decisions: How many cube decisions count, and `cube_loss` theirs.
        errors: Losses from 0.02 up to 0.08.
        blunders: Losses of 0.08 or more.
        luck: The sum over the player's rolls.
        mistakes: The errors and blunders, worst first.
    """

    __module__ = "nardy"

    name: str
    plays: int
    play_loss: float
    cube_decisions: int
    cube_loss: float
    errors: int
    blunders: int
    luck: float
    mistakes: tuple[Decision, ...] = field(repr=False)

    @property
    def pr(self) -> float | None:
        """The error rate: 500 times the mean loss of a decision. None if there was none."""
        return _core.error_rate(self.play_loss + self.cube_loss, self.plays + self.cube_decisions)

    @property
    def play_pr(self) -> float | None:
        """The error rate of the checker plays alone."""
        return _core.error_rate(self.play_loss, self.plays)

    @property
    def cube_pr(self) -> float | None:
        """The error rate of the cube decisions alone."""
        return _core.error_rate(self.cube_loss, self.cube_decisions)


def players_of(data: dict[str, Any], decisions: Sequence[Decision]) -> tuple[PlayerReview, ...]:
    """From the JSON of a review or of a game, which has these decisions."""
    worst = sorted((d for d in decisions if d.grade), key=lambda d: -d.weight * d.loss)
    return tuple(
        value_of(PlayerReview, player, mistakes=tuple(d for d in worst if d.player == seat))
        for seat, player in enumerate(data["players"])
    )


@dataclass(frozen=True, kw_only=True)
class GameReview:
    """One game's result, as `Game` gives it, with its decisions in order and its totals."""

    __module__ = "nardy"

    score: tuple[int, int]
    crawford: bool
    winner: int | None
    points: int
    ending: str | None
    players: tuple[PlayerReview, PlayerReview] = field(repr=False)
    decisions: tuple[Decision, ...] = field(repr=False)
    number: int | None = None  # In the match's file.

    @classmethod
    def _of(cls, data: dict[str, Any]) -> Self:
        decisions = tuple(map(Decision._of, data["decisions"]))
        return value_of(cls, data, players=players_of(data, decisions), decisions=decisions)
