"""What `nardy rollout` and `nardy analyse` do with each row."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from nardy._analysis.evaluation import CHANCES, Conditions
from nardy._analysis.json_forms import result_fields
from nardy._analysis.moves import Analyst, Candidates, RankedMove
from nardy._analysis.rollout import comparison_of, rolled_out
from nardy._board.reading import Given
from nardy._networks.network import Network
from nardy._networks.player import Player, Policy
from nardy._position_files.job import Fields, PositionFileJob
from nardy._rollouts import Outcome, PackedBatch, Run, RunOptions
from nardy._rollouts.settings import Comparison, Progress, RolloutSettings, StopRule
from nardy._support.errors import InvalidArgumentError

_ROLLOUTS_AT_ONCE = 2048
_ANALYSES_AT_ONCE = 256
_WORTH = (*CHANCES, "cubeless_equity", "match_win")
_ROLLOUT_COLUMNS = ("trials", "equity", "stderr", *_WORTH)
_MOVE_COLUMNS = ("move", "equity", "stderr", "loss", "loss_stderr", "depth", "trials", *_WORTH)

_Turn = tuple[tuple[int, int], Candidates]


def roll_out_rows(
    sheet: PositionFileJob,
    *,
    policy: Policy,
    seed: int,
    executor: Any,
    checkpoint: Path | None,
    depth: int = 0,
    trials: int | None = None,
    target_stderr: float | None = None,
    variance_reduction: bool | None = None,
    truncate: int | None = None,
    weights: Path | None = None,
    threads: int | None = None,
) -> None:
    player = Player(policy=policy, depth=depth, weights=weights and Network.load(weights))
    method = RolloutSettings.of(player, variance_reduction, truncate, seed)
    stop, run_options = (
        StopRule.of(trials, target_stderr),
        RunOptions(threads, executor, checkpoint),
    )

    def prepare(given: Given) -> Comparison:
        table = Conditions.of(given.position, given.stakes)
        run.admit(table.rules, table.stakes)
        return comparison_of(given.position, table)

    def finish(comparisons: Sequence[Comparison], progress: Progress) -> list[Fields]:
        batch = run.play(PackedBatch.of(comparisons), progress)
        results = (rolled_out(Outcome(batch, i), each.table) for i, each in enumerate(comparisons))
        return [result_fields(result) for result in results]

    with Run(method, stop, run_options, sheet.subject("rollout")) as run:
        sheet.work(prepare, finish, _ROLLOUT_COLUMNS, _ROLLOUTS_AT_ONCE)


def analyse_rows(
    sheet: PositionFileJob,
    *,
    executor: Any,
    checkpoint: Path | None,
    weights: Path | None = None,
    threads: int | None = None,
    **options: Any,
) -> None:
    run_options = RunOptions(threads, executor, checkpoint)
    analyst = Analyst(run_options, weights=weights and Network.load(weights), **options)

    def prepare(given: Given) -> _Turn:
        table = Conditions.of(given.position, given.stakes)
        if (dice := given.dice) is None:
            raise InvalidArgumentError("the dice are missing: add a dice column, or give DICE")
        if given.position.outcome is not None:
            raise InvalidArgumentError("the game is over, so there is no move")
        if run is not None:
            run.admit(table.rules, table.stakes)
        return dice, analyst.survey(given.position, dice, table)

    def finish(turns: Sequence[_Turn], progress: Progress) -> list[Fields]:
        if run is None:
            return [_analysis(dice, field.ranked) for dice, field in turns]
        batch = run.play(PackedBatch.of([field.comparison for _, field in turns]), progress)
        return [
            _analysis(dice, analyst.rank(field, Outcome(batch, i)))
            for i, (dice, field) in enumerate(turns)
        ]

    with analyst.run(sheet.subject("analyse")) if analyst.rolls_out else nullcontext() as run:
        columns = ("dice", "rank", *_MOVE_COLUMNS)
        sheet.work(prepare, finish, columns, 1 if run is None else _ANALYSES_AT_ONCE)


def _analysis(dice: tuple[int, int], ranked: Sequence[RankedMove]) -> Fields:
    moves = [{**result_fields(each), "move": str(each.move)} for each in ranked]
    return {"dice": dice, "moves": moves}
