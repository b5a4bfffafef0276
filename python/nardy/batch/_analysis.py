"""Evaluation and move choice, on arrays of boards."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy import _core
from nardy._analysis.evaluation import CHANCES
from nardy._networks.network import Weights
from nardy._networks.player import Evaluator, Player, Seat
from nardy._rollouts.settings import (
    Filter,
    Progress,
    Settings,
    Task,
    reporter,
)
from nardy._rules.rules import Rules
from nardy._rules.stakes import Stakes, native_stakes, optional_stakes
from nardy._support.arrays import as_boards, as_dice
from nardy._support.checks import instance
from nardy._support.threads import thread_count
from nardy.batch._table import Columns, Table, groups_and_places


def evaluate(
    boards: ArrayLike,
    rules: Rules,
    *,
    depth: int = 0,
    stakes: Stakes | None = None,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float32]:
    """The chances of the side on roll, as `float32[N, 5]`. The options are `nardy.evaluate`'s.

    The columns are win, win_gammon, win_backgammon, lose_gammon and lose_backgammon. With
    `stakes` there is a sixth, the equity at those stakes.
    """
    boards, player = as_boards(boards), Player(depth=depth, weights=weights, evaluator=evaluator)
    chances, equities = _core.evaluate_batch(
        _seat(player, rules).engine,
        boards,
        native_stakes(stakes),
        player.depth,
        thread_count(threads),
        reporter(progress, len(boards)),
    )
    return chances if stakes is None else np.column_stack([chances, equities])


def best_moves(
    boards: ArrayLike,
    dice: ArrayLike,
    rules: Rules,
    *,
    depth: int = 0,
    stakes: Stakes | None = None,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.uint8]:
    """The board after the move that `nardy.analyse` ranks first, with the opponent on roll.

    A finished game comes back as it is.
    """
    boards, player = as_boards(boards), Player(depth=depth, weights=weights, evaluator=evaluator)
    return _core.choose_batch(
        _seat(player, rules).engine,
        boards,
        as_dice(dice, len(boards)),
        native_stakes(stakes),
        player.depth,
        thread_count(threads),
        reporter(progress, len(boards)),
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class RankedMoves(Table):
    """The moves of board i are the rows `offsets[i]` to `offsets[i + 1]`, best first.

    Attributes:
        boards: After each move, with the opponent on roll.
        steps: `uint8[M, 4, 2]`: from and to for each die played, and then zeros.
        chances: The mover's, with the columns of `evaluate`.
        depth: At which the move was judged.
        warning: As in an Evaluation.
    """

    __module__ = "nardy.batch"

    offsets: NDArray[np.int64]
    boards: NDArray[np.uint8]
    steps: NDArray[np.uint8]
    chances: NDArray[np.float32]
    equity: NDArray[np.float64]
    depth: NDArray[np.uint8]
    warning: str | None = None

    def _columns(self) -> Columns:
        board, rank = groups_and_places(self.offsets)
        chances = dict(zip(CHANCES, self.chances.T, strict=True))
        return {
            "board": board,
            "rank": rank + 1,
            "equity": self.equity,
            **chances,
            "depth": self.depth,
        }


def analyse(
    boards: ArrayLike,
    dice: ArrayLike,
    rules: Rules,
    *,
    depth: int = 0,
    filter: Filter | None = None,
    stakes: Stakes | None = None,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> RankedMoves:
    """Every move of each board's roll, as `nardy.analyse` ranks them at this depth."""
    boards = as_boards(boards)
    settings = Settings.of(
        Task.MOVES, depth=depth, filter=filter, weights=weights, evaluator=evaluator
    )
    _, engine, warning = _seat(settings.player, rules)
    offsets, results, steps, chances, equity, depths = _core.rank_batch(
        engine,
        boards,
        as_dice(dice, len(boards)),
        optional_stakes(stakes),
        settings.options,
        thread_count(threads),
        reporter(progress, len(boards)),
    )
    return RankedMoves(
        offsets=offsets,
        boards=results,
        steps=steps,
        chances=chances,
        equity=equity,
        depth=depths,
        warning=warning,
    )


def _seat(player: Player, rules: Rules) -> Seat:
    return player._seated(instance("rules", rules, Rules))
