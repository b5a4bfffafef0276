"""A board from fixed seats, so that a client never has to flip one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from nardy import _core
from nardy._board.position import Position
from nardy._rules.rules import Rules
from nardy._support.checks import instance, integer

Step = tuple[int, int]

WHITE, BLACK = 0, 1


@dataclass(frozen=True, kw_only=True)
class View:
    """White is seat 0 and black seat 1, and every point has white's number.

    Attributes:
        points: The checkers on points 1 to 24: white's are positive and black's negative.
        bar: White's and black's, like `off` and `pips`.
        on_roll: A seat.
    """

    __module__ = "nardy"

    points: tuple[int, ...]
    bar: tuple[int, int]
    off: tuple[int, int]
    pips: tuple[int, int]
    on_roll: int
    rules: Rules

    @classmethod
    def of(cls, position: Position, on_roll: int = WHITE) -> Self:
        """The position with the seat `on_roll` as the side on roll."""
        on_roll = integer("on_roll", on_roll, WHITE, BLACK)
        form = _core.view(instance("position", position, Position)._native, on_roll)
        fields = {name: tuple(form[name]) for name in ("points", "bar", "off", "pips")}
        return cls(**fields, on_roll=on_roll, rules=position.rules)

    def steps(self, steps: Iterable[Step], seat: int | None = None) -> tuple[Step, ...]:
        """Steps of a seat, by default the one on roll, from its own numbers to white's, or back."""
        if (self.on_roll if seat is None else seat) == WHITE:
            return tuple(steps)
        facing = self.rules._facing
        return tuple((facing(source), facing(target)) for source, target in steps)


def seen_name(notation: str, view: View, seat: int) -> str:
    """Long nardy is shown in one numbering for both sides, and backgammon in the mover's."""
    return _core.seen_name(notation, view.rules._native, seat)
