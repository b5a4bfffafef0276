"""What `nardy rollout`, `nardy analyse` and `nardy cube` do with each row."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any

from nardy._analysis.cube import cube_of
from nardy._analysis.evaluation import CHANCES
from nardy._analysis.json_forms import result_fields
from nardy._analysis.moves import ranked_moves
from nardy._analysis.request import Request
from nardy._analysis.rollout import Rollout
from nardy._board.reading import Given
from nardy._position_files.job import Fields, PositionFileJob, name_of
from nardy._position_files.method import Method
from nardy._position_files.rollouts import Question, roll_out
from nardy._rollouts.run import RunOptions
from nardy._rollouts.settings import Settings
from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError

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
    def request_of(given: Given) -> Request:
        return Request(given.position, given.stakes)

    def fields_of(_: Request, fields: Any, warning: str | None) -> Fields:
        return result_fields(Rollout(**fields, warning=warning))

    job.begin(method := Method("rollout", settings, shared_dice), _ROLLOUT_COLUMNS)
    roll_out(job, method, options, Question(request_of, fields_of))


def analyse_rows(job: PositionFileJob, settings: Settings, options: RunOptions) -> None:
    job.begin(method := Method("analyse", settings), _MOVE_COLUMNS)
    judge = roll_out if settings.rolls_out else _search
    judge(job, method, options, Question(_roll_of, _moves))


def cube_rows(job: PositionFileJob, settings: Settings, options: RunOptions) -> None:
    def request_of(given: Given) -> Request:
        return Request(given.position, given.stakes or Stakes())

    job.begin(method := Method("cube", settings), _CUBE_COLUMNS)
    judge = roll_out if settings.rolls_out else _search
    judge(job, method, options, Question(request_of, _cube))


def _search(job: PositionFileJob, method: Method, options: RunOptions, question: Question) -> None:
    where = replace(options, checkpoint=None)
    where.refuse_unless_rolled_out(method.settings)

    def search(given: Given) -> Fields:
        request = question.request_of(given)
        return question.fields_of(request, *request.answer(method.settings, where))

    with ExitStack() as stack:
        kept = None
        if options.checkpoint is not None:
            method = method.as_begun(options.checkpoint)
            kept = stack.enter_context(method.journal(options.checkpoint))

        def judge(given: Given) -> Any:
            work = partial(search, given)
            return kept.named(name_of(given), work) if kept else work()

        for entry in job.entries(judge):
            job.write([(entry, entry.item)])
            job.report(entry.fields["line"])


def _roll_of(given: Given) -> Request:
    if given.dice is None:
        raise InvalidArgumentError("the dice are missing: add a dice column, or give DICE")
    if given.position.outcome is not None:
        raise InvalidArgumentError("the game is over, so there is no move")
    included = [given.position.parse_move(text, given.dice) for text in given.included]
    return Request(given.position, given.stakes, given.dice, included)


def _moves(request: Request, rows: Any, warning: str | None) -> Fields:
    ranked = ranked_moves(request.position, rows, warning)
    moves = [{**result_fields(each), "move": str(each.move)} for each in ranked]
    return {"dice": request.dice, "moves": moves}


def _cube(_: Request, found: Any, warning: str | None) -> Fields:
    fields = result_fields(cube_of(found, warning))
    evaluation = result_fields(fields.pop("evaluation"))
    return fields | evaluation
