"""The commands that need only the rules."""

from collections.abc import Iterator

from nardy import _core
from nardy._analysis.json_forms import (
    Form,
    check_form,
    listed_moves,
)
from nardy._board.move import Move
from nardy._board.move_in_progress import MoveInProgress, Step
from nardy._board.position import Position
from nardy._board.reading import Given, read_position
from nardy._board.view import View, view_form
from nardy._core import checked_dice
from nardy._protocols.commands.context import Context, Subject, board_form
from nardy._protocols.requests import Check, Describe, Moves, Steps
from nardy._rules.rules import BAR, OFF, Rules
from nardy._support.checks import integer
from nardy._support.errors import IllegalMoveError, InvalidArgumentError


def moves(request: Moves, context: Context) -> Form:
    subject = Subject(request, context)
    dice = subject.roll(request.dice)
    rows = [subject.played(move) for move in listed_moves(subject.position, dice)]
    return subject.finished({"position": subject.position, "dice": dice, "moves": rows})


def check(request: Check, context: Context) -> Form:
    subject = Subject(request, context)
    position, dice = subject.position, subject.roll(request.dice)
    try:
        bits = _core.read_play(position._native, dice, request.move, request.seat or 0)
        move = Move._of(position, bits)
    except IllegalMoveError as error:
        return subject.finished(check_form(position, dice, error))
    return subject.finished(subject.extended(check_form(position, dice, move), move))


def steps(request: Steps, context: Context) -> Form:
    """With a seat, the steps are in white's numbers both ways."""
    subject = Subject(request, context)
    position, dice, view = subject.position, subject.roll(request.dice), subject.view
    renumbered = view.steps if view else tuple
    named = [
        (integer("a point", a, OFF, BAR), integer("a point", b, OFF, BAR))
        for a, b in request.steps or ()
    ]
    try:
        turn = MoveInProgress._of(position, checked_dice(dice), renumbered(named))
    except IllegalMoveError as error:
        return subject.finished(check_form(position, dice, error))
    so_far = Position._trusted(turn._board, position.rules)
    form: Form = {
        "position": position,
        "dice": dice,
        "legal": True,
        "steps": named,
        "board": board_form(so_far)["board"],
        "next_steps": renumbered(turn.next_steps),
        "dice_left": turn.dice_left,
        "move": turn.move and subject.played(turn.move),
    }
    if view:
        form["view"] = view_form(View.of(so_far, view.on_roll))
        form["paths"] = [view.steps(path) for path in _paths(turn, ())]
    return subject.finished(form)


def _paths(turn: MoveInProgress, path: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
    """Each way for one checker to go on, by one die or by several."""
    for step in turn.next_steps:
        if not path or step[0] == path[-1][1]:
            yield (*path, step)
            yield from _paths(turn.step(*step), (*path, step))


def describe(request: Describe, context: Context) -> Form:
    rules, seat = context.rules(request.rules), request.seat or 0
    if request.position is not None and request.points is None:
        given = read_position(request.position, rules)
    elif request.points is not None and request.position is None:
        view = {"points": request.points, "bar": request.bar}
        given = Given(Position._of(_core.position_from_view(view, seat, Rules(**rules)._native)))
    else:
        raise InvalidArgumentError("position needs one of the fields 'position' and 'points'")
    return {
        "position": given.position,
        **board_form(given.position),
        "rules": given.position.rules.__getstate__(),
        "dice": given.dice,
        "stakes": given.stakes,
        "view": view_form(View.of(given.position, seat)),
        "doubt": given.warning,
    }
