"""Evaluation and move choice, on arrays of boards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._analysis.evaluation import CHANCES
from nardy._analysis.many import Entry, Prepare, roll_out, searched
from nardy._analysis.method import Method
from nardy._analysis.rows import Boards, Rolls, Rows, RowStakes, roll_texts, rolls
from nardy._board.position import Position
from nardy._board.reading import Given
from nardy._networks.network import Weights
from nardy._networks.player import Evaluator, Player, Policy
from nardy._rollouts.run import RunOptions
from nardy._rollouts.settings import Effort, Filter, Progress, Settings, Task, reporter
from nardy._rules.rules import Rules
from nardy._support.columns import Arrays, Columns, Indexed, groups_and_places, joined
from nardy._support.files import StrPath
from nardy._support.threads import thread_count
from nardy.batch._moves import outcomes
from nardy.batch._table import Table

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from distributed import Client


def evaluate(
    boards: Boards,
    rules: Rules | None = None,
    *,
    depth: int = 0,
    stakes: RowStakes = None,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.float32]:
    """The chances of the side on roll, as `float32[N, 5]`. The options are `nardy.evaluate`'s.

    The columns are win, win_gammon, win_backgammon, lose_gammon and lose_backgammon. With
    `stakes` there is a sixth, the equity at those stakes.
    """
    rows = Rows.of(boards, rules, stakes)
    player = Player(depth=depth, weights=weights, evaluator=evaluator)
    how = player.depth, thread_count(threads), reporter(progress, len(rows.boards))
    engine = player._engine_for(rows.rules).engine
    return _core.evaluate_batch(engine, rows.native, stakes is not None, *how)


def best_moves(
    boards: Boards,
    dice: Rolls,
    rules: Rules | None = None,
    *,
    depth: int = 0,
    stakes: RowStakes = None,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.uint8]:
    """The board after the move that `nardy.analyse` ranks first, with the opponent on roll.

    A finished game comes back as it is.
    """
    rows = Rows.of(boards, rules, stakes)
    player = Player(depth=depth, weights=weights, evaluator=evaluator)
    how = player.depth, thread_count(threads), reporter(progress, len(rows.boards))
    engine = player._engine_for(rows.rules).engine
    return _core.choose_batch(engine, rows.native, rolls(dice, len(rows.boards)), *how)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RankedMoves(Table):
    """The moves of board i are the rows `offsets[i]` to `offsets[i + 1]`, best first.

    The other fields are those of a RankedMove. One that no move has is None, and one that only
    some have is NaN for the rest.

    Attributes:
        boards: After each move, with the opponent on roll.
        steps: `uint8[M, 4, 2]`: from and to for each die played, and then zeros.
        chances: The mover's, with the columns of `evaluate`.
    """

    __module__ = "nardy.batch"

    offsets: NDArray[np.int64]
    boards: NDArray[np.uint8]
    steps: NDArray[np.uint8]
    equity: NDArray[np.float64]
    stderr: NDArray[np.float64] | None = None
    loss: NDArray[np.float64] | None = None
    loss_stderr: NDArray[np.float64] | None = None
    depth: NDArray[np.uint8]
    trials: NDArray[np.int64] | None = None
    chances: NDArray[np.float32]
    cubeless_equity: NDArray[np.float64] | None = None
    match_win: NDArray[np.float64] | None = None
    uncertainty: NDArray[np.float64] | None = None
    loss_uncertainty: NDArray[np.float64] | None = None
    in_doubt: NDArray[np.bool_] | None = None
    warning: str | None = None
    _asked: tuple[Any, ...] | None = field(default=None)  # A pickle of release 0.1 lacks it.

    def __len__(self) -> int:
        return len(self.equity)

    def __repr__(self) -> str:
        return f"<RankedMoves: {len(self):,} moves of {len(self.offsets) - 1:,} boards>"

    def _columns(self) -> Columns:
        board, rank = groups_and_places(self.offsets)
        rank += 1
        columns: Columns = {"board": board, "rank": rank}
        if self._asked and self.loss is not None:
            rows, dice, counts = Rows(*self._asked[1:]), self._asked[0], np.diff(self.offsets)
            asked = rows.texts() | {"dice": roll_texts(dice), "phase": rows.phases()}
            columns |= {name: cells.repeated(counts) for name, cells in asked.items()}
            columns["move"] = rows.moves(self.offsets, self.steps)
            columns["grade"] = Indexed(*_core.grades(self.loss))
        for name in (each.name for each in fields(self)[3:-2]):
            cells = getattr(self, name)
            columns |= zip(CHANCES, cells.T, strict=True) if name == "chances" else {name: cells}
        return columns


def analyse(
    boards: Boards,
    dice: Rolls,
    rules: Rules | None = None,
    *,
    effort: Effort | None = None,
    depth: int | None = None,
    filter: Filter | None = None,
    stakes: RowStakes = None,
    trials: int | None = None,
    policy: Policy = "network",
    seed: int = 0,
    variance_reduction: bool | None = None,
    truncate: int | None = None,
    target_stderr: float | None = None,
    contenders: int | None = None,
    drop_beaten: bool | None = None,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: "Executor | Client | None" = None,
    checkpoint: StrPath | None = None,
) -> RankedMoves:
    """Every move of each board's roll, exactly as `nardy.analyse` ranks them with these options.

    But without an `effort` the depth is 0, and `progress` counts boards. A checkpoint keeps each
    board on its own, so a later call may add, move or leave out boards.
    """
    rows = Rows.of(boards, rules, stakes)
    faces = rolls(dice, len(rows.boards))
    settings = Settings.of(
        Task.MOVES,
        effort=effort,
        depth=0 if depth is None and effort is None else depth,
        filter=filter,
        trials=trials,
        policy=policy,
        seed=seed,
        variance_reduction=variance_reduction,
        truncate=truncate,
        target_stderr=target_stderr,
        contenders=contenders,
        drop_beaten=drop_beaten,
        weights=weights,
        evaluator=evaluator,
    )
    where, report = RunOptions(threads, executor, checkpoint), reporter(progress, len(faces))
    where.refuse_unless_rolled_out(settings)
    engine, warning = settings.engine(rows.rules)
    if settings.rolls_out and len(
        running := np.flatnonzero(outcomes(rows.boards, rows.rules) == 0)
    ):
        roll_out(book := _Book(rows, faces, running, report), Method(settings), where)
        found, counts = joined(book.parts), np.zeros(len(faces) + 1, np.int64)
        counts[running + 1] = np.diff(found["offsets"])
        found["offsets"] = counts.cumsum()
    else:
        engines = [engine] * len(rows.terms)
        found = searched(engines, rows, settings, faces, {}, thread_count(threads), report)
    # Each column of the chances lies together, so that a table need not copy it.
    chances = np.array([found.pop(name) for name in CHANCES], np.float32).T
    asked = (faces.copy(), *rows.kept())
    return RankedMoves(**found, chances=chances, warning=warning, _asked=asked)


@dataclass
class _Book:
    """The rows of a batch as the questions of a rollout, and its results so far."""

    rows: Rows
    dice: NDArray[np.uint8]
    running: NDArray[np.intp]
    progress: Any
    parts: list[Arrays] = field(default_factory=list)

    def entries(self, prepare: Prepare) -> Iterator[Entry]:
        for row in self.running.tolist():
            rules, stakes = self.rows.terms[self.rows.which[row]]
            position = Position._trusted(self.rows.boards[row].tobytes(), rules)
            given = Given(position, _core.checked_dice(self.dice[row]), stakes)
            yield Entry(row + 1, given, *prepare(given))

    def write(self, entries: Sequence[Entry], found: Arrays) -> None:
        self.parts.append(found)

    def report(self, lines: float) -> None:
        if self.progress:
            self.progress(int(lines))
