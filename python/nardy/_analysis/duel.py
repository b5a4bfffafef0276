"""Two players against each other, with the luck taken out."""

import math
from dataclasses import dataclass, replace
from numbers import Real
from typing import TYPE_CHECKING, Literal

from nardy import _core
from nardy._analysis.evaluation import brief_repr
from nardy._board.position import Position
from nardy._networks.player import Player, as_player
from nardy._rollouts.packed_batch import Comparison, PackedBatch, candidate
from nardy._rollouts.run import Run, RunOptions, job_identity
from nardy._rollouts.settings import (
    Progress,
    Settings,
    Task,
    checked_progress,
)
from nardy._rules.rules import LONG, Rules
from nardy._rules.stakes import Stakes
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError, PlayerError
from nardy._support.files import StrPath

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from distributed import Client

_ERRORS_IN_95 = 1.96
_USUAL_GAMES, _USUAL_MATCHES = 2000, 200
_PAIRS_TO_A_LOOK = 36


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
    executor: "Executor | Client | None" = None,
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
    start, stakes, sprt = Position.start(rules), _checked_stakes(stakes), _checked_sprt(sprt)
    if games is None:
        usual = _USUAL_MATCHES if stakes and stakes.match_length else _USUAL_GAMES
        games = _core.MOST_TRIALS if sprt else usual
    pairs = (integer("games", games, 1, _core.MOST_TRIALS) + 1) // 2
    players = as_player("first", first, rules), as_player("second", second, rules)
    settings = replace(
        Settings.of(
            Task.ROLL_OUT,
            trials=pairs,
            seed=seed,
            variance_reduction=instance("variance_reduction", variance_reduction, bool),
        ),
        player=players[0],
        opponent=players[1],
        sprt=sprt,
    )
    starts = candidate(start._board) + candidate(start._board, opponent_on_roll=True)
    progress = checked_progress(progress)

    def report(done: int, total: int) -> None:
        if progress:  # Nobody knows when a test will end.
            progress(2 * done, 2 * (min(total, 2 * done + _PAIRS_TO_A_LOOK) if sprt else total))

    run_options = RunOptions(threads, executor, checkpoint)
    with Run(settings, run_options, job_identity("duel", start, stakes)) as run:
        seen: set[_core.RolloutBatch] = set()
        try:
            run.play(PackedBatch.of([Comparison(rules, stakes, starts)]), report, seen.add)
        except Exception as error:
            if seen and (so_far := _result(seen.pop(), None, run.warning(rules))).games:
                error.add_note(f"The games so far: {so_far!r}")
                if isinstance(error, PlayerError):
                    error.duel = so_far
            raise
        finally:
            for player in players:
                player._dismiss()
    return _result(seen.pop(), sprt, run.warning(rules))


def _result(
    batch: _core.RolloutBatch, sprt: tuple[float, float] | None, warning: str | None
) -> Duel:
    games, points, stderr, win = batch.duel()
    evidence = batch.evidence(*sprt) if sprt and games >= 2 * _PAIRS_TO_A_LOOK else 0
    return Duel(
        games=games,
        points=points,
        stderr=stderr,
        interval=(points - _ERRORS_IN_95 * stderr, points + _ERRORS_IN_95 * stderr),
        win=win,
        accepted=None if abs(evidence) < 1 else "high" if evidence > 0 else "low",
        warning=warning,
    )


def _checked_stakes(stakes: Stakes | None) -> Stakes | None:
    if stakes is not None:
        fresh = replace(instance("stakes", stakes, Stakes), crawford=False, score=(0, 0))
        if stakes != replace(fresh, cube=1, owner=None):
            raise InvalidArgumentError("a duel begins at 0-0, with the cube in the middle at 1")
    return stakes


def _checked_sprt(sprt: object) -> tuple[float, float] | None:
    match sprt:
        case None:
            return None
        case [Real() as low, Real() as high] if -math.inf < float(low) < float(high) < math.inf:
            return float(low), float(high)
    raise InvalidArgumentError(
        f"sprt must be a low and a high lead, such as (0, 0.02), not {sprt!r:.80}"
    )
