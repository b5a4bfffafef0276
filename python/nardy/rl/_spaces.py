"""What observations and actions look like."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from nardy import _core
from nardy._rules.rules import COLUMNS, MAX_CHECKERS
from nardy._support.checks import integer
from nardy._support.errors import InvalidArgumentError

Observation = dict[str, NDArray[Any]]

BOARD_BYTES = 2 * COLUMNS

_MOST_DICE = 4
_MOST_FROM_HEAD = 2


def observation_space() -> spaces.Space[Any]:
    high = np.array([MAX_CHECKERS] * BOARD_BYTES + [_MOST_DICE] * 6 + [_MOST_FROM_HEAD], np.uint8)
    return spaces.Dict(
        observation=spaces.Box(0, high, dtype=np.uint8),
        action_mask=spaces.Box(0, 1, (_core.ACTIONS,), np.int8),
    )


def action_space() -> spaces.Space[Any]:
    return spaces.Discrete(_core.ACTIONS)


def as_action(action: object) -> NDArray[np.uint8]:
    """One action, as a batch of one."""
    return np.array([integer("an action", action, 0, _core.ACTIONS - 1)], np.uint8)


def as_actions(actions: ArrayLike, count: int) -> NDArray[np.uint8]:
    array = np.asarray(actions)
    if array.shape != (count,) or array.dtype.kind not in "iu":
        raise InvalidArgumentError(
            f"actions must be integers of shape ({count},), not {array.dtype} of {array.shape}"
        )
    if array.min() < 0 or array.max() >= _core.ACTIONS:
        row = np.flatnonzero((array < 0) | (array >= _core.ACTIONS))[0]
        raise InvalidArgumentError(
            f"row {row}: an action must be from 0 to {_core.ACTIONS - 1}, not {array[row]}"
        )
    return np.ascontiguousarray(array, np.uint8)
