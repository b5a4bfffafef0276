"""Users' functions as the engine calls them: with arrays, and from any thread."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy._board.position import Position
from nardy._rules.rules import Rules
from nardy._support.arrays import as_boards
from nardy._support.errors import InvalidArgumentError, NardyError, PlayerError

Bytes = NDArray[np.uint8]
Evaluator = Callable[[Bytes], ArrayLike]
Chooser = Callable[[Bytes, Bytes], ArrayLike]


def evaluated(evaluator: Evaluator, boards: Bytes) -> NDArray[np.float32]:
    expected = (len(boards), 5)
    answer = evaluator(boards)
    try:
        chances = np.asarray(answer).astype(np.float32, "C", casting="same_kind", copy=False)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InvalidArgumentError(
            f"the evaluator must return an array of numbers of shape {expected}, "
            f"not a {type(answer).__name__}: {error}"
        ) from error
    if chances.shape != expected:
        raise InvalidArgumentError(
            f"the evaluator returned shape {chances.shape}, and {expected} is needed"
        )
    return chances


def chosen(chooser: Chooser, rules: Rules, asked: tuple[Bytes, Bytes]) -> Bytes:
    """Whether legal plays leave these boards is the engine's to say."""
    boards, dice = asked
    try:
        answer = chooser(boards.copy(), dice.copy())
    except Exception as error:
        first, roll = Position._trusted(boards[0].tobytes(), rules), "{}{}".format(*dice[0])
        error.add_note(f"The chooser had {len(boards)} boards, first {roll} in '{first}'.")
        raise
    try:
        after = as_boards(answer)
    except NardyError as error:
        raise PlayerError(f"the chooser must return boards: {error}", code="bad_reply") from None
    if len(after) != len(boards):
        cause = f"the chooser returned {len(after)} boards, and {len(boards)} are needed"
        raise PlayerError(cause, code="bad_reply")
    return after
