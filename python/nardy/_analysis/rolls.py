"""What each of the 21 rolls would bring: the reason why a position or a play is good."""

from dataclasses import dataclass
from typing import Any

from nardy._board.move import Move
from nardy._board.position import Position
from nardy._networks.network import Weights
from nardy._networks.player import Player
from nardy._rules.stakes import Stakes, optional_stakes
from nardy._support.checks import instance
from nardy._support.threads import thread_count


@dataclass(frozen=True, kw_only=True)
class RollRow:
    """A roll, its best move, and the mover's equity after that.

    Attributes:
        in_full: Whether every die of the roll can be played, or the game is won before that.
    """

    __module__ = "nardy"

    dice: tuple[int, int]
    move: Move
    equity: float
    in_full: bool


@dataclass(frozen=True, kw_only=True)
class Replies:
    """The opponent's best reply to each of two plays, with one roll.

    Attributes:
        gain: How much better the first play fares against this roll than the second.
    """

    __module__ = "nardy"

    dice: tuple[int, int]
    first: RollRow
    second: RollRow
    gain: float


def roll_table(
    position: Position,
    *,
    depth: int = 0,
    stakes: Stakes | None = None,
    weights: Weights | None = None,
    threads: int | None = None,
) -> tuple[RollRow, ...]:
    """A row for each roll of the side on roll, from 1-1 to 6-6. A finished game has none."""
    player = Player(depth=depth, weights=weights)
    engine = player._engine_for(instance("position", position, Position).rules).engine
    terms = optional_stakes(stakes), player.depth, thread_count(threads)
    return _rows(position, engine.roll_table(position._board, *terms))


def _rows(position: Position, rows: list[dict[str, Any]]) -> tuple[RollRow, ...]:
    return tuple(
        RollRow(dice=tuple(row.pop("dice")), move=Move._of(position, row.pop("move")), **row)
        for row in rows
    )


def compare_moves(
    first: Move,
    second: Move,
    *,
    depth: int = 0,
    stakes: Stakes | None = None,
    weights: Weights | None = None,
    threads: int | None = None,
) -> tuple[Replies, ...]:
    """Two moves of one position, by the opponent's 21 replies. `stakes` are the mover's.

    The replies are those of an opponent who does not double first.
    """
    position = instance("first", first, Move).position
    results = [position.play(move) for move in (first, second)]
    player = Player(depth=depth, weights=weights)
    engine = player._engine_for(position.rules).engine
    terms = optional_stakes(stakes), player.depth, thread_count(threads)
    ones, others = (_rows(each, engine.replies(each._board, *terms)) for each in results)
    return tuple(
        Replies(dice=one.dice, first=one, second=other, gain=other.equity - one.equity)
        for one, other in zip(ones, others, strict=True)
    )
