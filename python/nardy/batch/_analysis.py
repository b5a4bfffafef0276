"""Evaluation and move choice, on arrays of boards."""

from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._analysis.evaluation import CHANCES
from nardy._analysis.rows import Boards, Rolls, Rows, RowStakes, roll_texts, rolls
from nardy._board.position import Position
from nardy._networks.callbacks import Evaluator
from nardy._networks.network import Weights
from nardy._networks.player import Player, Policy
from nardy._rollouts.many import Entry, roll_out
from nardy._rollouts.run import OptionalExecutor, Run
from nardy._rollouts.settings import Effort, Filter, Progress, Settings, reporter
from nardy._rules.rules import Rules
from nardy._support.columns import Arrays, Columns, Indexed, groups_and_places, joined
from nardy._support.files import StrPath
from nardy._support.threads import thread_count
from nardy.batch._moves import outcomes
from nardy.batch._table import Table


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
    executor: OptionalExecutor = None,
    checkpoint: StrPath | None = None,
) -> RankedMoves:
    """Every move of each board's roll, exactly as `nardy.analyse` ranks them with these options.

    But without an `effort` the depth is 0, and `progress` counts boards. A checkpoint keeps each
    board on its own, so a later call may add, move or leave out boards.
    """
    rows = Rows.of(boards, rules, stakes)
    faces = rolls(dice, len(rows.boards))
    depth = 0 if depth is None and effort is None else depth
    run = Run(Settings.of("analyse", locals()), locals())
    if run.rolls_out and len(faces):
        found = _rolled_out(run, rows, faces)
    else:
        engine, options = run.seat(rows.rules).engine, run.settings.options
        report = reporter(progress, len(faces))
        found = _core.answer_batch(engine, rows.native, faces, options, run.threads, report)
    # Each column of the chances lies together, so that a table need not copy it.
    chances = np.array([found.pop(name) for name in CHANCES], np.float32).T
    asked, warning = (faces.copy(), *rows.kept()), run.seat(rows.rules).warning
    return RankedMoves(**found, chances=chances, warning=warning, _asked=asked)


def _rolled_out(run: Run, rows: Rows, dice: NDArray[np.uint8]) -> Arrays:
    outcomes(rows.boards, rows.rules)  # Names a bad row before any work is done.
    parts: list[Arrays] = []

    def entry(row: int) -> Entry:
        rules, stakes = rows.terms[rows.which[row]]
        position = Position._trusted(rows.boards[row].tobytes(), rules)
        return Entry(row + 1, run.request(position, stakes, dice[row]))

    def report(lines: float) -> None:
        if run.progress:
            run.progress(int(lines), len(dice))

    with run:
        run.keep_rows()
        roll_out(run, map(entry, range(len(dice))), lambda _, found: parts.append(found), report)
    return joined(parts)
