"""The rules, on arrays of boards."""

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._analysis.rows import Boards, Rolls, boards_and_rules, rolls
from nardy._rules.rules import Rules
from nardy._support.threads import thread_count


def legal_moves(
    boards: Boards, dice: Rolls, rules: Rules | None = None, *, threads: int | None = None
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The result of every legal move of every board, as `(after, offsets)`.

    Board `i` gives `after[offsets[i]:offsets[i + 1]]`, with the opponent on roll, in the order of
    `Position.legal_moves`. A lost turn is one row, and a finished game has none.
    """
    array, rules = boards_and_rules(boards, rules)
    dice = rolls(dice, len(array))
    return _core.batch_legal_moves(array, dice, rules._native, thread_count(threads))


def outcomes(
    boards: Boards, rules: Rules | None = None, *, threads: int | None = None
) -> NDArray[np.int8]:
    """The points of the side on roll of each board: -1, -2 or -3, and 0 while the game runs."""
    array, rules = boards_and_rules(boards, rules)
    return _core.batch_outcomes(array, rules._native, thread_count(threads))
