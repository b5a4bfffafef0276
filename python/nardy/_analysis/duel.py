"""Two players against each other, with the luck taken out."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from nardy import _core
from nardy._analysis.evaluation import brief_repr
from nardy._board.position import Position
from nardy._networks.player import Player
from nardy._rollouts.packed_batch import Comparison, candidate
from nardy._rollouts.run import Run, RunOptions, job_identity
from nardy._rollouts.settings import (
    Progress,
    Settings,
    Task,
    checked_progress,
)
from nardy._rules.rules import LONG, Rules
from nardy._support.checks import instance, integer
from nardy._support.files import StrPath

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from distributed import Client

_ERRORS_IN_95 = 1.96


@dataclass(frozen=True, kw_only=True, repr=False)
class Duel:
    """How the first player did, without a cube and with gammons counted.

    Attributes:
        points: Points a game.
        interval: The 95% interval of `points`.
        win: The chance to win a game. Luck is subtracted from it as from `points`.
        warning: As in an Evaluation, of either player.
    """

    __module__ = "nardy"

    games: int
    points: float
    stderr: float
    interval: tuple[float, float]
    win: float
    warning: str | None = None

    def __repr__(self) -> str:
        return brief_repr(self)


def duel(
    first: Player,
    second: Player,
    rules: Rules = LONG,
    *,
    games: int = 2000,
    seed: int = 0,
    variance_reduction: bool = True,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: "Executor | Client | None" = None,
    checkpoint: StrPath | None = None,
) -> Duel:
    """Play pairs of games on mirrored dice: each player gets the rolls that the other had.

    Args:
        games: Rounded up to a whole number of pairs.
        variance_reduction: Subtract each roll's luck, as the shipped network measures it. That
            favours neither player.
        executor: As in `rollout`.
        checkpoint: As in `rollout`.
    """
    start = Position.start(rules)
    pairs = (integer("games", games, 1, _core.MOST_TRIALS) + 1) // 2
    settings = replace(
        Settings.of(
            Task.ROLL_OUT,
            trials=pairs,
            seed=seed,
            variance_reduction=instance("variance_reduction", variance_reduction, bool),
        ),
        player=instance("first", first, Player),
        opponent=instance("second", second, Player),
    )
    starts = candidate(start._board) + candidate(start._board, opponent_on_roll=True)
    progress = checked_progress(progress)
    report = progress and (lambda done, total: progress(2 * done, 2 * total))
    run_options = RunOptions(threads, executor, checkpoint)
    with Run(settings, run_options, job_identity("duel", start, None)) as run:
        played, points, stderr, win = run.play_one(Comparison(rules, None, starts), report).duel()
    return Duel(
        games=played,
        points=points,
        stderr=stderr,
        interval=(points - _ERRORS_IN_95 * stderr, points + _ERRORS_IN_95 * stderr),
        win=win,
        warning=run.warning(rules),
    )
