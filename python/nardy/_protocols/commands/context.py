"""What every command has to hand: the server's settings, its client, and the position."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from nardy._analysis.json_forms import Form, played_form
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._board.reading import Given, read_position
from nardy._board.view import View, seen_move, view_form
from nardy._core import checked_dice
from nardy._match_files.limits import MAX_JSON_BYTES
from nardy._protocols.requests import OnBoard
from nardy._protocols.settings import Settings
from nardy._rollouts.settings import Progress
from nardy._rules.rules import COLUMNS
from nardy._rules.stakes import Stakes
from nardy._support.schema import Schema


@dataclass(frozen=True)
class Context:
    """Long work calls `progress`, which ends it by raising, and `partial` with early results."""

    settings: Settings
    progress: Progress = lambda done, total: None
    partial: Callable[[Form], object] = lambda result: None
    most_bytes: int = MAX_JSON_BYTES  # Of a match file, once unpacked.
    with_boards: bool = False  # Where a request does not say.

    def rules(self, named: Schema | None) -> dict[str, Any]:
        return {**self.settings.rules, **(named.given() if named else {})}


class Subject:
    """The position of a request."""

    def __init__(self, request: OnBoard, context: Context) -> None:
        self._request = request
        self._given = read_position(request.position, context.rules(request.rules))
        self._with_boards = context.with_boards if request.boards is None else request.boards
        self.position = self._given.position
        self.view = None if request.seat is None else View.of(self.position, request.seat)

    def roll(self, dice: list[int] | str | None) -> tuple[int, int]:
        return roll_of(dice, self._given)

    def dice(self, dice: list[int] | str | None) -> tuple[int, int] | None:
        return self._given.dice if dice is None else self.roll(dice)

    def stakes(self, named: Schema | None, otherwise: Stakes | None = None) -> Stakes | None:
        if "stakes" not in self._request.model_fields_set:
            return self._given.stakes or otherwise
        return None if named is None else Stakes(**named.given())

    def played(self, move: Move) -> Form:
        after = Position._trusted(move._result(), self.position._rules)
        return self.extended(played_form(move, after), move, after)

    def extended(self, form: Form, move: Move, after: Position | None = None) -> Form:
        """With what the request's `boards` and `seat` add to a move."""
        after = after or self.position.play(move)
        if self._with_boards:
            form.update(board_form(after))
        if self.view is not None:
            view = view_form(View.of(after, 1 - self.view.on_roll))
            form["seen"] = seen_move(move, self.view) | {"view": view, "after": after}
        return form

    def finished(self, form: Form) -> Form:
        if self._with_boards:
            form = board_form(self.position) | form
        if self.view is not None:
            form.setdefault("view", view_form(self.view))
        if self._given.warning:
            form["doubt"] = self._given.warning
        return form


def roll_of(dice: list[int] | str | None, given: Given) -> tuple[int, int]:
    if not isinstance(dice, list):
        return given.roll(dice)
    checked_dice(dice)
    return dice[0], dice[1]


def board_form(position: Position) -> Form:
    """`outcome` is None until the game is over."""
    board = position._board
    outcome = position.outcome if board[COLUMNS] == position._rules.checkers else None
    counts = tuple(board)
    return {"board": (counts[:COLUMNS], counts[COLUMNS:]), "outcome": outcome}
