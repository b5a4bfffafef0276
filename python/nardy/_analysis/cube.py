"""Cube decisions and match equities."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from nardy import _core
from nardy._analysis.evaluation import MAX_AWAY, Conditions, Evaluation, brief_repr
from nardy._analysis.moves import SEARCH_DEPTH, refuse_rollout_options
from nardy._board.position import Position
from nardy._networks.player import Evaluator, Player
from nardy._rollouts import Run, RunOptions, job_identity
from nardy._rollouts.settings import (
    Candidate,
    Comparison,
    FirstCube,
    Progress,
    RolloutSettings,
    StopRule,
)
from nardy._rules.rules import LONG, Rules
from nardy._rules.stakes import Stakes
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError
from nardy._support.files import StrPath
from nardy._support.threads import thread_count

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from distributed import Client

    from nardy._networks.network import Weights

_MONEY = Stakes()


@dataclass(frozen=True, kw_only=True, repr=False)
class CubeAnalysis:
    """A cube decision. The equities are the doubler's, scaled to the cube as it stands.

    Attributes:
        double_take: After a take, or after a beaver where that is allowed and better.
        available: Whether the side on roll may double. If not, all three equities are the same.
        too_good: Playing on for a gammon is worth more than the point that a double would cash.
        evaluation: The position, with the equity of the right cube action.
        trials: The trials rolled out; 0 after a search, and then the standard errors are None.
    """

    __module__ = "nardy"

    no_double: float
    double_take: float
    double_pass: float
    should_double: bool
    should_take: bool
    should_beaver: bool
    too_good: bool
    available: bool
    evaluation: Evaluation
    trials: int = 0
    no_double_stderr: float | None = None
    double_take_stderr: float | None = None

    def __repr__(self) -> str:
        return brief_repr(self)


def analyse_cube(
    position: Position,
    stakes: Stakes = _MONEY,
    *,
    depth: int | None = None,
    trials: int | None = None,
    seed: int = 0,
    variance_reduction: bool | None = None,
    truncate: int | None = None,
    target_stderr: float | None = None,
    weights: "Weights | None" = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: "Executor | Client | None" = None,
    checkpoint: StrPath | None = None,
) -> CubeAnalysis:
    """Whether the side on roll should double, and whether its opponent should take.

    It searches to `depth`, 2 by default. With `trials` or `target_stderr` it rolls out no double
    and double, take on the same dice instead, and the options are those of `rollout`.
    """
    table = Conditions.of(position, instance("stakes", stakes, Stakes))
    if position.outcome is not None:
        raise InvalidArgumentError("the game is over, so there is no cube decision")
    rolls_out = trials is not None or target_stderr is not None
    if depth is None:
        depth = 0 if rolls_out else SEARCH_DEPTH
    player = Player(depth=depth, weights=weights, evaluator=evaluator)
    rules = table.rules

    played, no_double_stderr, take_stderr = 0, None, None
    if rolls_out:
        method = RolloutSettings.of(player, variance_reduction, truncate, seed)
        stop, run_options = (
            StopRule.of(trials, target_stderr),
            RunOptions(threads, executor, checkpoint),
        )
        cubes = (FirstCube.HELD, FirstCube.DOUBLED) if stakes.may_double else (FirstCube.HELD,)
        starts = [Candidate(position._board, cube=cube) for cube in cubes]
        with Run(method, stop, run_options, job_identity("cube", position, stakes)) as run:
            outcome = run.play_one(Comparison(table, starts), progress)
        played, chances, no_double, no_double_stderr = outcome.result(0)
        *_, take, take_stderr = outcome.result(len(starts) - 1)
        if stakes.beavers and stakes.may_double and take < 0:
            take, take_stderr = 2 * take, 2 * take_stderr
    else:
        refuse_rollout_options(
            variance_reduction=variance_reduction,
            truncate=truncate,
            executor=executor,
            checkpoint=checkpoint,
        )
        chances, _, (no_double, take) = _core.assess(
            rules._native,
            player._native(rules),
            position._board,
            table.native_stakes,
            thread_count(threads),
        )

    equity, advice = _core.advise(table.native_stakes, stakes.may_double, no_double, take)
    return CubeAnalysis(
        **advice,
        available=stakes.may_double,
        evaluation=Evaluation(**table.worth(chances, equity)),
        trials=played,
        no_double_stderr=no_double_stderr,
        double_take_stderr=take_stderr,
    )


def match_equity(
    my_away: int, their_away: int, rules: Rules = LONG, *, post_crawford: bool = False
) -> float:
    """My chance to win a match, before a game, when the sides need this many points.

    With a side 1 away, the game is the Crawford game unless `post_crawford` is set.
    """
    mine = integer("my_away", my_away, 1, MAX_AWAY)
    theirs = integer("their_away", their_away, 1, MAX_AWAY)
    if post_crawford and min(mine, theirs) != 1:
        raise InvalidArgumentError("after the Crawford game one side is 1 point away")
    return _core.match_equity(instance("rules", rules, Rules)._native, mine, theirs, post_crawford)
