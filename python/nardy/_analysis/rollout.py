"""Rolling a position out."""

from dataclasses import dataclass
from typing import Literal

from nardy._analysis.evaluation import Evaluation
from nardy._board.position import Position
from nardy._networks.callbacks import Evaluator
from nardy._networks.network import Weights
from nardy._networks.player import Policy
from nardy._rollouts.run import OptionalExecutor, Run
from nardy._rollouts.settings import Progress, Settings
from nardy._rules.stakes import Stakes
from nardy._support.checks import instance
from nardy._support.files import StrPath


@dataclass(frozen=True, kw_only=True, repr=False)
class Rollout(Evaluation):
    """The mean of a rollout's trials. `stderr` is the standard error of `equity`."""

    __module__ = "nardy"

    trials: int
    stderr: float


def rollout(
    position: Position,
    *,
    trials: int | None = None,
    policy: Policy = "network",
    depth: int = 0,
    seed: int = 0,
    stakes: Stakes | None = None,
    opening: Literal["reroll", "both_dice"] | None = None,
    variance_reduction: bool | None = None,
    truncate: int | None = None,
    target_stderr: float | None = None,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
    checkpoint: StrPath | None = None,
) -> Rollout:
    """Play a position out many times. The result is the same on any threads and any machine.

    Args:
        position: The side on roll has yet to double or roll.
        trials: The games to play: 1,296 by default, and with `target_stderr` the most to play.
        policy: Who plays both sides: "network", "greedy" or "random".
        depth: The rolls that the player looks ahead, 0 to 3.
        seed: Chooses the dice.
        stakes: The cube and the score. None is cubeless, with gammons counted.
        opening: Makes the first turn that of a game, so that nobody doubles before it. With
            "both_dice" its roll is no double, and with "reroll" it is any roll.
        variance_reduction: Subtract the luck of each roll. On by default for the network policy.
        truncate: Evaluate a trial after this many turns, instead of playing it to the end.
        target_stderr: Stop once the standard error is this small.
        weights: A Network, its file, or "large" or "v1", instead of the default one.
        evaluator: A function from `uint8[N, 2, 26]` boards to `float32[N, 5]` chances, instead of
            a network.
        threads: The threads to use; None is every core.
        progress: Called now and then with the trials done and the trials in all, which with
            `target_stderr` is an estimate.
        executor: A `dask.distributed.Client` or a `concurrent.futures.Executor` to play the
            trials, instead of this process's threads.
        checkpoint: A file that keeps the progress. The same call goes on from it, and one that
            asks for more trials extends it. Raises CheckpointError if it is another job's.
    """
    instance("position", position, Position)
    run = Run(Settings.of("rollout", locals()), locals())
    fields, warning = run.answer(position, stakes)
    return Rollout(**fields, warning=warning)
