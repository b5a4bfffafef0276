"""Two players against each other, with the luck taken out."""

from dataclasses import dataclass
from typing import Any, Literal

from nardy._analysis.evaluation import brief_repr
from nardy._board.position import Position
from nardy._networks.player import Player, as_player
from nardy._rollouts.run import OptionalExecutor, Run
from nardy._rollouts.settings import Progress, Settings
from nardy._rules.rules import LONG, Rules
from nardy._rules.stakes import Stakes
from nardy._support.checks import instance
from nardy._support.errors import PlayerError
from nardy._support.files import StrPath


@dataclass(frozen=True, kw_only=True, repr=False)
class Duel:
    """How the first player did, with gammons counted.

    In a duel of matches, each of its games is a whole match, worth 1 if won and -1 if lost.

    Attributes:
        points: Points a game.
        interval: The 95% interval of `points`.
        win: The chance to win a game. Luck is subtracted from it as from `points`.
        accepted: Which of the two leads of `sprt` was accepted, if either was.
        warning: As in an Evaluation, of either player.
    """

    __module__ = "nardy"

    games: int
    points: float
    stderr: float
    interval: tuple[float, float]
    win: float
    accepted: Literal["low", "high"] | None = None
    warning: str | None = None

    def __repr__(self) -> str:
        return brief_repr(self)


def duel(
    first: Player | str,
    second: Player | str,
    rules: Rules = LONG,
    *,
    games: int | None = None,
    stakes: Stakes | None = None,
    sprt: tuple[float, float] | None = None,
    seed: int = 0,
    variance_reduction: bool = True,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
    checkpoint: StrPath | None = None,
) -> Duel:
    """Play pairs of games on mirrored dice: each player gets the rolls that the other had.

    Args:
        first: A Player, or a name that `Player.parse` reads, such as "level:3".
        games: Rounded up to a whole number of pairs. By default 2,000 games or 200 matches, or
            as many as `sprt` needs.
        stakes: For money play with the cube, or with a `match_length`, for whole matches.
        sprt: A low and a high lead, in points a game. The duel stops once it accepts one of them,
            with a chance of at most 5% to do so if the other is true.
        variance_reduction: Subtract each roll's luck, as the shipped network measures it. That
            favours neither player.
        executor: As in `rollout`.
        checkpoint: As in `rollout`.

    Raises:
        PlayerError: A chooser or an engine failed. Its `duel` has the games so far.
    """
    instance("rules", rules, Rules)
    first, second = as_player("first", first, rules), as_player("second", second, rules)
    instance("variance_reduction", variance_reduction, bool)
    terms = None if stakes is None else instance("stakes", stakes, Stakes)._data()
    run = Run(Settings.of("duel", locals(), stakes=terms), locals())
    try:
        return _duel_of(*run.answer(Position.start(rules), stakes))
    except Exception as error:
        if run.batch and (so_far := _duel_of(run.batch.result(), run.seat(rules).warning)).games:
            error.add_note(f"The games so far: {so_far!r}")
            if isinstance(error, PlayerError):
                error.duel = so_far
        raise
    finally:
        first._dismiss()
        second._dismiss()


def _duel_of(fields: dict[str, Any], warning: str | None) -> Duel:
    return Duel(interval=tuple(fields.pop("interval")), warning=warning, **fields)
