"""The rules, on arrays of boards."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy import _core
from nardy._rules.rules import Rules
from nardy._support.arrays import as_boards, as_dice
from nardy._support.checks import instance
from nardy._support.threads import thread_count


def legal_moves(
    boards: ArrayLike, dice: ArrayLike, rules: Rules, *, threads: int | None = None
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The result of every legal move of every board, as `(after, offsets)`.

    Board `i` gives `after[offsets[i]:offsets[i + 1]]`, with the opponent on roll, in the order of
    `Position.legal_moves`. A lost turn is one row, and a finished game has none.
    """
    boards = as_boards(boards)
    native = instance("rules", rules, Rules)._native
    return _core.batch_legal_moves(
        boards, as_dice(dice, len(boards)), native, thread_count(threads)
    )


def outcomes(boards: ArrayLike, rules: Rules, *, threads: int | None = None) -> NDArray[np.int8]:
    """The points of the side on roll of each board: -1, -2 or -3, and 0 while the game runs."""
    native = instance("rules", rules, Rules)._native
    return _core.batch_outcomes(as_boards(boards), native, thread_count(threads))
