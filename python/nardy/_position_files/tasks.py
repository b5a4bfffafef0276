"""What `nardy rollout`, `nardy analyse` and `nardy cube` do with each row."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from nardy import _core
from nardy._analysis.cube import CubeAnalysis, cube_comparison, cube_of, searched_cube
from nardy._analysis.evaluation import CHANCES
from nardy._analysis.json_forms import result_fields
from nardy._analysis.moves import RankedMove, Roll, ranked_moves
from nardy._analysis.rollout import Rollout
from nardy._board.reading import Given
from nardy._position_files.job import Fields, PositionFileJob
from nardy._rollouts.packed_batch import Comparison, PackedBatch, candidate
from nardy._rollouts.run import Run, RunOptions
from nardy._rollouts.settings import Progress, Settings
from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError
from nardy._support.threads import thread_count

_ROLLOUTS_AT_ONCE = 2048
_ANALYSES_AT_ONCE = 256
_WORTH = (*CHANCES, "cubeless_equity", "match_win")
_ROLLOUT_COLUMNS = ("trials", "equity", "stderr", *_WORTH)
_MOVE_COLUMNS = (
    "dice",
    "rank",
    "move",
    "equity",
    "stderr",
    "loss",
    "loss_stderr",
    "depth",
    "trials",
    *_WORTH,
)
_CUBE_COLUMNS = (
    *("no_double", "double_take", "double_pass", "no_double_stderr", "double_take_stderr"),
    *("available", "should_double", "should_take", "should_beaver", "too_good", "trials"),
    *("equity", *_WORTH),
)

_Contended = tuple[Roll, _core.Contenders, Comparison]


def roll_out_rows(
    job: PositionFileJob, settings: Settings, run_options: RunOptions, *, shared_dice: bool
) -> None:
    numbers = count(1)

    def prepare(given: Given) -> Comparison:
        rules, dice = given.position.rules, 0 if shared_dice else next(numbers)
        stakes = run.admit(rules, given.stakes)
        return Comparison(rules, stakes, candidate(given.position._board), dice)

    def finish(comparisons: Sequence[Comparison], progress: Progress) -> list[Fields]:
        batch = run.play(PackedBatch.of(comparisons), progress)
        return [
            result_fields(Rollout(**batch.rollout(i), warning=run.warning(each.rules)))
            for i, each in enumerate(comparisons)
        ]

    subject = job.subject("rollout") | ({} if shared_dice else {"shared_dice": False})
    with Run(settings, run_options, subject) as run:
        job.work(prepare, finish, _ROLLOUT_COLUMNS, _ROLLOUTS_AT_ONCE)


def analyse_rows(job: PositionFileJob, settings: Settings, run_options: RunOptions) -> None:
    if not settings.rolls_out:
        threads = thread_count(run_options.threads)

        def search(given: Given) -> Fields:
            roll = _roll_of(given)
            return _analysis(roll, roll.search(settings, threads))

        job.search("analyse", search, _MOVE_COLUMNS, settings, run_options)
        return

    def prepare(given: Given) -> _Contended:
        roll = _roll_of(given)
        return roll, *roll.contenders(run)

    def finish(rolls: Sequence[_Contended], progress: Progress) -> list[Fields]:
        batch = run.play(PackedBatch.of([comparison for *_, comparison in rolls]), progress)
        results = []
        for i, (roll, contenders, comparison) in enumerate(rolls):
            rows, warning = batch.moves(i, contenders), run.warning(comparison.rules)
            results.append(_analysis(roll, ranked_moves(roll.position, rows, warning)))
        return results

    with Run(settings, run_options, job.subject("analyse")) as run:
        job.work(prepare, finish, _MOVE_COLUMNS, _ANALYSES_AT_ONCE)


def _roll_of(given: Given) -> Roll:
    if given.dice is None:
        raise InvalidArgumentError("the dice are missing: add a dice column, or give DICE")
    if given.position.outcome is not None:
        raise InvalidArgumentError("the game is over, so there is no move")
    included = [given.position.parse_move(text, given.dice) for text in given.included]
    return Roll(given.position, given.dice, given.stakes, included)


def _analysis(roll: Roll, ranked: Sequence[RankedMove]) -> Fields:
    moves = [{**result_fields(each), "move": str(each.move)} for each in ranked]
    return {"dice": roll.dice, "moves": moves}


def cube_rows(job: PositionFileJob, settings: Settings, run_options: RunOptions) -> None:
    if not settings.rolls_out:

        def search(given: Given) -> Fields:
            return _cube(searched_cube(given.position, given.stakes or Stakes(), settings))

        job.search("cube", search, _CUBE_COLUMNS, settings, run_options)
        return

    def prepare(given: Given) -> Comparison:
        return cube_comparison(given.position, given.stakes or Stakes(), run)

    def finish(comparisons: Sequence[Comparison], progress: Progress) -> list[Fields]:
        batch = run.play(PackedBatch.of(comparisons), progress)
        return [
            _cube(cube_of(batch.cube(i), run.warning(each.rules)))
            for i, each in enumerate(comparisons)
        ]

    with Run(settings, run_options, job.subject("cube")) as run:
        job.work(prepare, finish, _CUBE_COLUMNS, _ANALYSES_AT_ONCE)


def _cube(cube: CubeAnalysis) -> Fields:
    fields: dict[str, Any] = result_fields(cube)
    evaluation = result_fields(fields.pop("evaluation"))
    return fields | evaluation
