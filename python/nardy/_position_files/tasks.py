"""What `nardy rollout`, `nardy analyse` and `nardy cube` do with each row."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from nardy import _core
from nardy._analysis.cube import CubeAnalysis, cube_comparison, cube_of, searched_cube
from nardy._analysis.evaluation import CHANCES
from nardy._analysis.json_forms import result_fields
from nardy._analysis.moves import RankedMove, Roll, ranked_moves
from nardy._analysis.rollout import Rollout
from nardy._board.reading import Given
from nardy._position_files.job import Fields, PositionFileJob, name_of
from nardy._position_files.method import Method
from nardy._position_files.rollouts import Prepared, roll_out
from nardy._rollouts.packed_batch import Comparison, candidate
from nardy._rollouts.run import Run, RunOptions
from nardy._rollouts.settings import Settings
from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError
from nardy._support.threads import thread_count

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


def roll_out_rows(
    job: PositionFileJob, settings: Settings, options: RunOptions, *, shared_dice: bool
) -> None:
    numbers = count(1)

    def prepare(run: Run, given: Given) -> Prepared:
        rules, dice = given.position.rules, 0 if shared_dice else next(numbers)
        stakes = run.admit(rules, given.stakes)

        def result(batch: _core.RolloutBatch, i: int) -> Fields:
            return result_fields(Rollout(**batch.rollout(i), warning=run.warning(rules)))

        return Comparison(rules, stakes, candidate(given.position._board), dice), result

    job.begin(method := Method("rollout", settings, shared_dice), _ROLLOUT_COLUMNS)
    roll_out(job, method, options, prepare)


def analyse_rows(job: PositionFileJob, settings: Settings, options: RunOptions) -> None:
    def search(settings: Settings, given: Given) -> Fields:
        roll = _roll_of(given)
        return _analysis(roll, roll.search(settings, thread_count(options.threads)))

    def prepare(run: Run, given: Given) -> Prepared:
        roll = _roll_of(given)
        contenders, comparison = roll.contenders(run)
        warning = run.warning(comparison.rules)
        return comparison, lambda batch, i: _analysis(
            roll, ranked_moves(roll.position, batch.moves(i, contenders), warning)
        )

    job.begin(method := Method("analyse", settings), _MOVE_COLUMNS)
    if settings.rolls_out:
        roll_out(job, method, options, prepare)
    else:
        _search(job, method, options, search)


def cube_rows(job: PositionFileJob, settings: Settings, options: RunOptions) -> None:
    def search(settings: Settings, given: Given) -> Fields:
        return _cube(searched_cube(given.position, given.stakes or Stakes(), settings))

    def prepare(run: Run, given: Given) -> Prepared:
        comparison = cube_comparison(given.position, given.stakes or Stakes(), run)
        warning = run.warning(comparison.rules)
        return comparison, lambda batch, i: _cube(cube_of(batch.cube(i), warning))

    job.begin(method := Method("cube", settings), _CUBE_COLUMNS)
    if settings.rolls_out:
        roll_out(job, method, options, prepare)
    else:
        _search(job, method, options, search)


def _search(
    job: PositionFileJob,
    method: Method,
    options: RunOptions,
    search: Callable[[Settings, Given], Fields],
) -> None:
    replace(options, checkpoint=None).refuse_unless_rolled_out(method.settings)
    with ExitStack() as stack:
        kept = None
        if options.checkpoint is not None:
            method = method.as_begun(options.checkpoint)
            kept = stack.enter_context(method.journal(options.checkpoint))

        def judge(given: Given) -> Any:
            work = partial(search, method.settings, given)
            return kept.named(name_of(given), work) if kept else work()

        for entry in job.entries(judge):
            job.write([(entry, entry.item)])
            job.report(entry.fields["line"])


def _roll_of(given: Given) -> Roll:
    if given.dice is None:
        raise InvalidArgumentError("the dice are missing: add a dice column, or give DICE")
    if given.position.outcome is not None:
        raise InvalidArgumentError("the game is over, so there is no move")
    included = [given.position.parse_move(text, given.dice) for text in given.included]
    return Roll(given.position, given.dice, given.stakes, included)


def _analysis(roll: Roll, ranked: Iterable[RankedMove]) -> Fields:
    moves = [{**result_fields(each), "move": str(each.move)} for each in ranked]
    return {"dice": roll.dice, "moves": moves}


def _cube(cube: CubeAnalysis) -> Fields:
    fields: dict[str, Any] = result_fields(cube)
    evaluation = result_fields(fields.pop("evaluation"))
    return fields | evaluation
