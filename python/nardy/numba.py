"""The engine for functions that Numba compiles. All of it runs without the GIL.

Each function takes a `nardy.capi.Engine`, which must reach compiled code as an argument, and a
C-contiguous `uint8[2, 26]` board. Play is cubeless, with gammons counted.
"""

# mypy: allow-untyped-decorators

from typing import NamedTuple

import numpy as np
from numba import carray, njit
from numba.types import intc, uintp, voidptr
from numpy.typing import NDArray

from nardy import capi
from nardy._numba_glue import (
    ENGINE,
    board_in,
    board_out,
    boards_out,
    c_function,
    c_int,
    raise_for,
    scratch,
)
from nardy._rules.rules import BAR
from nardy._support.errors import InvalidArgumentError
from nardy.capi import Engine

__all__ = [
    "MAX_MOVES",
    "Worth",
    "choose",
    "evaluate",
    "generate",
    "is_legal",
    "is_valid",
    "outcome",
    "roll_out",
]

MAX_MOVES = 3060

_Bytes = NDArray[np.uint8]
_MAX_STEPS = 4
_OPTIONS = np.dtype(  # nardy_rollout_options
    [(name, np.int32) for name in ("size", "policy", "depth", "luck", "truncate", "threads")]
    + [("trials", np.int64), ("seed", np.uint64), ("target_error", np.float64)]
    + [("progress", np.uintp), ("context", np.uintp)]
)
_OPTIONS_BYTES = _OPTIONS.itemsize

_board = (ENGINE, voidptr)
_turn = (*_board, intc, intc)
_validate = c_function("nardy_validate", intc(*_board))
_outcome = c_function("nardy_outcome", intc(*_board, voidptr))
_generate = c_function("nardy_generate", intc(*_turn, uintp, voidptr, uintp, voidptr))
_check = c_function("nardy_check", intc(*_turn, voidptr, uintp, uintp))
_evaluate = c_function("nardy_evaluate", intc(*_board, uintp, intc, voidptr))
_choose = c_function("nardy_choose", intc(*_turn, uintp, intc, uintp, voidptr))
_roll_out = c_function("nardy_roll_out", intc(*_board, uintp, voidptr, voidptr))


class Worth(NamedTuple):
    """The chances and the equity of the side on roll. `stderr` is NaN unless it was rolled out."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float
    equity: float
    stderr: float


@njit(nogil=True)
def is_valid(engine: Engine, board: _Bytes) -> bool:
    """Whether the rules admit the board. The other functions raise if they do not."""
    return bool(_validate(engine, board_in(board)) == 0)


@njit(nogil=True)
def outcome(engine: Engine, board: _Bytes) -> int:
    """0 while the game runs, and then the points of the loser, who is on roll: -1, -2 or -3."""
    points = scratch()
    raise_for(_outcome(engine, board_in(board), points))
    return int(carray(points, 1, np.intc)[0])


@njit(nogil=True)
def generate(engine: Engine, board: _Bytes, die1: int, die2: int, results: _Bytes) -> int:
    """Writes each distinct result of a roll, with the opponent on roll, and returns their number.

    `results` is `uint8[N, 2, 26]`, and MAX_MOVES rows are always enough.
    """
    source, out, count = board_in(board), boards_out(results), scratch()
    raise_for(_generate(engine, source, c_int(die1), c_int(die2), 0, out, len(results), count))
    return int(carray(count, 1, np.intp)[0])


@njit(nogil=True)
def is_legal(engine: Engine, board: _Bytes, die1: int, die2: int, steps: _Bytes) -> bool:
    """Whether a move is legal, given a row `(from, to)` for each of its steps, in any order.

    Raises InvalidArgumentError for a step over two dice that could hit on either route.
    """
    if len(steps) > _MAX_STEPS:
        return False
    move = scratch()
    fields = carray(move, 1 + 2 * _MAX_STEPS, np.uint8)
    fields[0] = len(steps)
    for i, (source, target) in enumerate(steps):
        if min(source, target) < 0 or max(source, target) > BAR:
            raise InvalidArgumentError("points are 0 (off) to 25 (the bar)")
        fields[1 + 2 * i], fields[2 + 2 * i] = source, target
    status = _check(engine, board_in(board), c_int(die1), c_int(die2), move, 0, 0)
    if status == capi._ILLEGAL_MOVE:
        return False
    raise_for(status)
    return True


@njit(nogil=True)
def evaluate(engine: Engine, board: _Bytes, depth: int = 0) -> Worth:
    """As `nardy.evaluate`."""
    evaluation = scratch()
    raise_for(_evaluate(engine, board_in(board), 0, c_int(depth), evaluation))
    out = carray(evaluation, 6, np.float64)
    return Worth(out[0], out[1], out[2], out[3], out[4], out[5], np.nan)


@njit(nogil=True)
def choose(
    engine: Engine, board: _Bytes, die1: int, die2: int, result: _Bytes, depth: int = 0
) -> None:
    """Writes the board after the best move. `result` may be `board` itself."""
    source, out = board_in(board), board_out(result)
    raise_for(_choose(engine, source, c_int(die1), c_int(die2), 0, c_int(depth), 0, out))


@njit(nogil=True)
def roll_out(
    engine: Engine, board: _Bytes, trials: int, seed: int = 0, policy: str = "network"
) -> Worth:
    """As `nardy.rollout`, on the calling thread."""
    if trials < 1:
        raise InvalidArgumentError("trials must be 1 or more")
    policies = ["network", "greedy", "random"]
    if policy not in policies:
        raise InvalidArgumentError("policy must be 'network', 'greedy' or 'random'")
    options, rollout = scratch(), scratch()
    fields = carray(options, 1, _OPTIONS)[0]
    fields.size, fields.policy, fields.threads = _OPTIONS_BYTES, policies.index(policy), 1
    fields.trials, fields.seed = trials, seed
    raise_for(_roll_out(engine, board_in(board), 0, options, rollout))
    out = carray(rollout, 9, np.float64)
    return Worth(out[0], out[1], out[2], out[3], out[4], out[5], out[8])
