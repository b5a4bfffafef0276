"""Users' arrays, checked and narrowed to the bytes that the engine reads."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy._support.errors import InvalidArgumentError, InvalidPositionError

_BOARD_SHAPE = (2, 26)
_MAX_CHECKERS = 15


def as_boards(boards: ArrayLike) -> NDArray[np.uint8]:
    """A C-contiguous `uint8[N, 2, 26]`. Whether each board is possible is the engine's to say."""
    array = _integers("boards", boards, _BOARD_SHAPE)
    if array.dtype != np.uint8 and (row := _first_outside(array, 0, _MAX_CHECKERS)) is not None:
        raise InvalidPositionError(f"row {row}: {_bad_count(array[row])}")
    return np.ascontiguousarray(array, dtype=np.uint8)


def as_dice(dice: ArrayLike, count: int) -> NDArray[np.uint8]:
    """A C-contiguous `uint8[count, 2]` of faces 1 to 6. One pair holds for every row."""
    array = _array("dice", dice)
    array = _integers("dice", np.tile(array, (count, 1)) if array.shape == (2,) else array, (2,))
    if len(array) != count:
        raise InvalidArgumentError(f"dice must have shape ({count}, 2), not {array.shape}")
    if (row := _first_outside(array, 1, 6)) is not None:
        first, second = array[row]
        raise InvalidArgumentError(f"row {row}: dice must be 1 to 6, not {first} and {second}")
    return np.ascontiguousarray(array, dtype=np.uint8)


def board_bytes(board: ArrayLike) -> bytes:
    """The bytes of one `[2, 26]` board."""
    array = _array("a board", board)
    if array.shape != _BOARD_SHAPE:
        raise InvalidArgumentError(f"a board must have shape {_BOARD_SHAPE}, not {array.shape}")
    if _first_outside(array, 0, _MAX_CHECKERS) is not None:
        raise InvalidPositionError(_bad_count(array))
    return array.astype(np.uint8).tobytes()


def _array(name: str, value: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise InvalidArgumentError(f"{name} must be an array with rows of one length") from error
    if array.size and array.dtype.kind not in "iu":
        raise InvalidArgumentError(f"{name} must hold integers, not {array.dtype}")
    return array


def _integers(name: str, value: ArrayLike, row_shape: tuple[int, ...]) -> NDArray[Any]:
    array = _array(name, value)
    if array.shape == (0,):
        return np.empty((0, *row_shape), np.uint8)
    if array.shape[1:] != row_shape:
        wanted = ", ".join(map(str, row_shape))
        raise InvalidArgumentError(f"{name} must have shape (N, {wanted}), not {array.shape}")
    return array


def _first_outside(array: NDArray[Any], low: int, high: int) -> int | None:
    if not array.size or (array.min() >= low and array.max() <= high):
        return None
    return int(np.argwhere((array < low) | (array > high))[0, 0])


def _bad_count(board: NDArray[Any]) -> str:
    if board.min() < 0:
        return f"a count of checkers cannot be negative, as {board.min()} is"
    return f"too many checkers: {board.max()} in one place, and a side has at most {_MAX_CHECKERS}"
