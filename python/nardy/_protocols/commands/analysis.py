"""The commands that judge a position."""

from collections.abc import Callable
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nardy._analysis.cube import analyse_cube
from nardy._analysis.evaluation import evaluate
from nardy._analysis.json_forms import (
    Form,
    analysis_form,
    result_fields,
    worth_form,
)
from nardy._analysis.moves import analyse
from nardy._analysis.rollout import rollout
from nardy._analysis.rolls import RollRow, compare_moves, roll_table
from nardy._board.situation import Situation
from nardy._board.view import View, seen_move
from nardy._protocols import requests
from nardy._protocols.commands.context import Context, Subject
from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError

_NOT_OPTIONS = {
    *requests.OnBoard.model_fields,
    *["stakes", "dice", "include", "moves", "most_away", "progress", "partial"],
}
_FIRST_PARTIAL_TRIALS = 72
_USUAL_MOST_AWAY = 7


def _options(request: requests.Evaluate, subject: Subject, context: Context) -> dict[str, Any]:
    """The keywords of the API call."""
    options = {name: value for name, value in request.given().items() if name not in _NOT_OPTIONS}
    options |= context.settings.keywords(subject.position.rules)
    if options.get("policy", "network") != "network":
        del options["weights"]
    if isinstance(request, requests.Trials):
        options["progress"] = context.progress
        if "effort" not in options:
            options.setdefault("depth", 0 if request.pace == "job" else context.settings.depth)
    return options


def _in_stages(request: requests.Trials, context: Context, work: Callable[..., Form]) -> Form:
    """With `partial`, each stage extends the last one's checkpoint, so no trial is played twice."""
    if not request.partial:
        return work()
    if request.trials is None:
        raise InvalidArgumentError("partial needs the field 'trials'")
    with TemporaryDirectory() as folder:
        checkpoint, trials = Path(folder, "checkpoint"), _FIRST_PARTIAL_TRIALS
        while trials < request.trials:
            context.partial(work(checkpoint=checkpoint, trials=trials))
            trials += max(trials // 4, _FIRST_PARTIAL_TRIALS)
        return work(checkpoint=checkpoint)


def evaluation(request: requests.Evaluate, context: Context) -> Form:
    subject = Subject(request, context)
    position, stakes = subject.position, subject.stakes(request.stakes)
    worth = evaluate(position, stakes=stakes, **_options(request, subject, context))
    return subject.finished(worth_form(position, stakes, worth))


def ranking(request: requests.Analyse, context: Context) -> Form:
    subject = Subject(request, context)
    position, dice, stakes = (
        subject.position,
        subject.roll(request.dice),
        subject.stakes(request.stakes),
    )
    options = _options(request, subject, context)
    options["include"] = [position.parse_move(text, dice) for text in request.include or ()]

    def work(**stage: Any) -> Form:
        form = analysis_form(
            position, dice, stakes, analyse(position, dice, stakes=stakes, **options | stage)
        )
        for row in form["moves"]:
            subject.extended(row, row["move"])
        return subject.finished(form)

    return _in_stages(request, context, work)


def cube(request: requests.Cube, context: Context) -> Form:
    subject = Subject(request, context)
    position, stakes = subject.position, subject.stakes(request.stakes, Stakes())
    if stakes is None:
        raise InvalidArgumentError("a cube decision needs a cube: stakes cannot be null")
    options = _options(request, subject, context)

    def work(**stage: Any) -> Form:
        return subject.finished(
            worth_form(position, stakes, analyse_cube(position, stakes, **options | stage))
        )

    return _in_stages(request, context, work)


def rolled_out(request: requests.Rollout, context: Context) -> Form:
    subject = Subject(request, context)
    position, stakes = subject.position, subject.stakes(request.stakes)
    options = _options(request, subject, context)

    def work(**stage: Any) -> Form:
        return subject.finished(
            worth_form(position, stakes, rollout(position, stakes=stakes, **options | stage))
        )

    return _in_stages(request, context, work)


def rolls(request: requests.Rolls, context: Context) -> Form:
    subject = Subject(request, context)
    position, stakes = subject.position, subject.stakes(request.stakes)
    rows = roll_table(position, stakes=stakes, **_options(request, subject, context))
    table = [_roll_form(row, request.seat) for row in rows]
    return subject.finished({"position": position, "stakes": stakes, "rolls": table})


def comparison(request: requests.Compare, context: Context) -> Form:
    subject = Subject(request, context)
    position, dice, stakes = (
        subject.position,
        subject.roll(request.dice),
        subject.stakes(request.stakes),
    )
    moves = [position.parse_move(text, dice) for text in request.moves]
    seat = None if request.seat is None else 1 - request.seat
    replies = [
        {
            "dice": row.dice,
            "gain": row.gain,
            "first": _roll_form(row.first, seat),
            "second": _roll_form(row.second, seat),
        }
        for row in compare_moves(*moves, stakes=stakes, **_options(request, subject, context))
    ]
    return subject.finished(
        {"position": position, "dice": dice, "stakes": stakes, "moves": moves, "replies": replies}
    )


def _roll_form(row: RollRow, seat: int | None) -> Form:
    seen = {} if seat is None else {"seen": seen_move(row.move, View.of(row.move.position, seat))}
    return result_fields(row) | seen


def scores(request: requests.Scores, context: Context) -> Form:
    """Only the cube and its owner are taken from the stakes."""
    subject = Subject(request, context)
    held, length = subject.stakes(request.stakes) or Stakes(), request.most_away or _USUAL_MOST_AWAY
    options: dict[str, Any] = {"depth": 1} | _options(request, subject, context)
    rows: list[Form] = []
    for away in product(range(2, length + 1), repeat=2):
        context.progress(len(rows), (length - 1) ** 2)
        score = length - away[0], length - away[1]
        stakes = Stakes(cube=held.cube, owner=held.owner, match_length=length, score=score)
        verdict = result_fields(analyse_cube(subject.position, stakes, **options))
        del verdict["evaluation"]
        rows.append({"away": away, **verdict})
    return subject.finished({"position": subject.position, "scores": rows})


def decision(request: requests.Decide, context: Context) -> Form:
    subject = Subject(request, context)
    position, dice = subject.position, subject.dice(request.dice)
    stakes = subject.stakes(request.stakes) or Stakes(cube_limit=1)
    if position.outcome is not None:
        raise InvalidArgumentError("the game is over")
    Situation(
        position, dice, stakes, doubled=bool(request.doubled)
    )  # Refuses a double that cannot be.
    opponent = context.settings.opponent(position.rules, request.level)
    form: Form = {"position": position}
    if request.doubled:
        form["action"] = opponent.answer(position, stakes)
    elif dice is None:
        form["action"] = "double" if opponent.double(position, stakes) else "roll"
    else:
        move = opponent.move(position, dice, stakes)
        form |= {"action": "play", "move": subject.played(move)}
    return subject.finished(form)
