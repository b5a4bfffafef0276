"""The exceptions that the C API's statuses stand for. Compiled Cython modules import this."""

from collections.abc import Callable
from functools import partial

from nardy._support.errors import (
    IllegalMoveError,
    InvalidArgumentError,
    InvalidPositionError,
    NardyError,
    WeightsError,
)

INVALID_ARGUMENT = 1
INVALID_POSITION = 2
ILLEGAL_MOVE = 3
INVALID_WEIGHTS = 4
BUFFER_TOO_SMALL = 5
OUT_OF_MEMORY = 7

_ERRORS: dict[int, Callable[[str], Exception]] = {
    INVALID_ARGUMENT: InvalidArgumentError,
    INVALID_POSITION: InvalidPositionError,
    ILLEGAL_MOVE: partial(IllegalMoveError, reason="illegal"),  # A status does not name the rule.
    INVALID_WEIGHTS: WeightsError,
    BUFFER_TOO_SMALL: InvalidArgumentError,
    OUT_OF_MEMORY: MemoryError,
}


def error_of(status: int, message: str) -> Exception:
    return _ERRORS.get(status, NardyError)(message)
