"""A board from fixed seats, so that a client never has to flip one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

from nardy._board.position import Position
from nardy._rules.rules import BAR, COLUMNS, OFF, Rules
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidPositionError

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
        board, rules = instance("position", position, Position)._board, position.rules
        order = -1 if integer("on_roll", on_roll, WHITE, BLACK) else 1
        white, black = (board[:COLUMNS], board[COLUMNS:])[::order]
        facing = _facing(rules)
        return cls(
            points=tuple(white[point] - black[facing[point]] for point in range(1, BAR)),
            bar=(white[BAR], black[BAR]),
            off=(white[OFF], black[OFF]),
            pips=(position.pips[on_roll], position.pips[1 - on_roll]),
            on_roll=on_roll,
            rules=rules,
        )

    def steps(self, steps: Iterable[Step], seat: int | None = None) -> tuple[Step, ...]:
        """Steps of a seat, by default the one on roll, from its own numbers to white's, or back."""
        if (self.on_roll if seat is None else seat) == WHITE:
            return tuple(steps)
        facing = _facing(self.rules)
        return tuple((facing[source], facing[target]) for source, target in steps)


def position_from_points(
    points: Sequence[int], bar: Sequence[int], on_roll: int, rules: Rules
) -> Position:
    """The inverse of `View.of`."""
    if len(points) != BAR - 1:
        raise InvalidPositionError(f"a board has {BAR - 1} points, not {len(points)}")
    facing = _facing(rules)
    white = {point: count for point, count in enumerate(points, 1) if count > 0} | {BAR: bar[0]}
    black = {facing[point]: -count for point, count in enumerate(points, 1) if count < 0} | {
        BAR: bar[1]
    }
    return Position(black, white, rules) if on_roll else Position(white, black, rules)


@cache
def _facing(rules: Rules) -> tuple[int, ...]:
    """The bar and borne-off checkers keep their numbers."""
    return (OFF, *map(rules._facing, range(1, BAR)), BAR)
