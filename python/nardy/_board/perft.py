"""Counting the game tree."""

from nardy import _core
from nardy._board.position import Position
from nardy._support.checks import instance, integer
from nardy._support.threads import thread_count


def perft(position: Position, depth: int, *, threads: int | None = None) -> int:
    """The number of leaves `depth` turns down, under the 21 distinct rolls.

    A lost turn is one child, and a finished game is a leaf.
    """
    instance("position", position, Position)
    depth = integer("depth", depth, 0, _core.MAX_PERFT_DEPTH)
    return _core.perft(position._board, position.rules._native, depth, thread_count(threads))
