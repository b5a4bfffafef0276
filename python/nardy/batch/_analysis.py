"""Evaluation and move choice, on arrays of boards."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy import _core
from nardy._networks.network import Weights
from nardy._networks.player import Evaluator, Player
from nardy._rollouts.settings import Progress, reporter
from nardy._rules.rules import LONG, Rules
from nardy._support.arrays import as_boards, as_dice
from nardy._support.checks import instance
from nardy._support.threads import thread_count


def evaluate(
    boards: ArrayLike,
    rules: Rules = LONG,
    *,
    depth: int = 0,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float32]:
    """The chances of the side on roll, as `float32[N, 5]`. The options are `nardy.evaluate`'s.

    The columns are win, win_gammon, win_backgammon, lose_gammon and lose_backgammon.
    """
    boards = as_boards(boards)
    return _core.evaluate_batch(
        instance("rules", rules, Rules)._native,
        Player(depth=depth, weights=weights, evaluator=evaluator)._native(rules),
        boards,
        thread_count(threads),
        reporter(progress, len(boards)),
    )


def best_moves(
    boards: ArrayLike,
    dice: ArrayLike,
    rules: Rules = LONG,
    *,
    depth: int = 0,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.uint8]:
    """The board after the move that `nardy.analyse` ranks first, with the opponent on roll.

    A finished game comes back as it is.
    """
    boards = as_boards(boards)
    return _core.choose_batch(
        instance("rules", rules, Rules)._native,
        Player(depth=depth, weights=weights, evaluator=evaluator)._native(rules),
        boards,
        as_dice(dice, len(boards)),
        thread_count(threads),
        reporter(progress, len(boards)),
    )
