"""A move that is made a step at a time, as on a board."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nardy import _core
from nardy._board.move import Move
from nardy._rules.rules import BAR, OFF
from nardy._support.checks import integer
from nardy._support.errors import InvalidArgumentError

if TYPE_CHECKING:
    from nardy._board.position import Position

Step = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class MoveInProgress:
    """Some first steps of a move. Get one from `Position.begin_move`. Immutable.

    Attributes:
        position: Before the move.
        steps: `(from, to)` for each die played so far, in the mover's numbers.
        next_steps: Exactly the steps that lead to a legal move, in any order of its steps.
        dice_left: The dice that have not been played, whether or not they can be.
        move: None until the move is complete. A lost turn is complete at once.
    """

    __module__ = "nardy"

    position: Position
    dice: tuple[int, int]
    steps: tuple[Step, ...]
    next_steps: tuple[Step, ...]
    dice_left: tuple[int, ...]
    move: Move | None
    _board: bytes = field(repr=False)

    @classmethod
    def _of(
        cls, position: Position, dice: tuple[int, int], steps: tuple[Step, ...]
    ) -> MoveInProgress:
        board, following, dice_left, bits = _core.play_steps(position._native, dice, steps)
        return cls(
            position=position,
            dice=dice,
            steps=steps,
            next_steps=tuple(following),
            dice_left=tuple(dice_left),
            move=None if following else Move._of(position, bits),
            _board=board,
        )

    @property
    def mine(self) -> dict[int, int]:
        """The mover's checkers after the steps so far, as in `Position.mine`."""
        return self.position._trusted(self._board, self.position.rules).mine

    @property
    def theirs(self) -> dict[int, int]:
        return self.position._trusted(self._board, self.position.rules).theirs

    def step(self, source: int, target: int) -> MoveInProgress:
        """After one more step of one die. Raises IllegalMoveError with the rule that forbids it."""
        step = integer("source", source, OFF, BAR), integer("target", target, OFF, BAR)
        return self._of(self.position, self.dice, (*self.steps, step))

    def undo(self) -> MoveInProgress:
        """Without the last step."""
        if not self.steps:
            raise InvalidArgumentError("there is no step to take back")
        return self._of(self.position, self.dice, self.steps[:-1])
