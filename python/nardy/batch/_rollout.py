"""Rollouts of arrays of boards."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import partial
from operator import index
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from nardy._analysis.evaluation import CHANCES
from nardy._analysis.rollout import Rollout
from nardy._analysis.rows import Boards, Rows, RowStakes
from nardy._networks.network import Weights
from nardy._networks.player import Evaluator, Policy
from nardy._rollouts.packed_batch import PackedBatch
from nardy._rollouts.run import Run, RunOptions
from nardy._rollouts.settings import (
    Progress,
    Settings,
    Task,
    checked_progress,
)
from nardy._rules.rules import Rules
from nardy._rules.stakes import Stakes
from nardy._support.checks import instance
from nardy._support.columns import Columns
from nardy._support.files import StrPath
from nardy.batch._moves import outcomes
from nardy.batch._table import Table

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from distributed import Client

_BOARDS_AT_ONCE = 16_384


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Rollouts(Table):
    """The fields of `nardy.Rollout`, as read-only arrays. `rollouts[i]` is board i's Rollout."""

    __module__ = "nardy.batch"

    trials: NDArray[np.int64]
    equity: NDArray[np.float64]
    stderr: NDArray[np.float64]
    win: NDArray[np.float64]
    win_gammon: NDArray[np.float64]
    win_backgammon: NDArray[np.float64]
    lose_gammon: NDArray[np.float64]
    lose_backgammon: NDArray[np.float64]
    cubeless_equity: NDArray[np.float64]
    match_win: NDArray[np.float64] | None = None
    warning: str | None = None
    _rows: tuple[Any, ...] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for array in self._arrays().values():
            array.flags.writeable = False

    def _arrays(self) -> dict[str, NDArray[Any]]:
        arrays = ((each.name, getattr(self, each.name)) for each in fields(self))
        return {name: array for name, array in arrays if isinstance(array, np.ndarray)}

    def _columns(self) -> Columns:
        rows = Rows(*self._rows) if self._rows else None
        return ({**rows.texts(), "phase": rows.phases()} if rows else {}) | self._arrays()

    @property
    def chances(self) -> NDArray[np.float64]:
        """A new `float64[N, 5]`, with the columns of `batch.evaluate`."""
        return np.stack([getattr(self, name) for name in CHANCES], axis=1)

    def __iter__(self) -> Iterator[Rollout]:
        """Being rows of dataclasses, it suits `pandas.DataFrame(rollouts)`."""
        return map(self.__getitem__, range(len(self)))

    def __len__(self) -> int:
        return len(self.trials)

    def __getitem__(self, row: int) -> Rollout:
        values = {name: array[index(row)].item() for name, array in self._arrays().items()}
        if math.isnan(values.get("match_win", 0)):
            values["match_win"] = None
        return Rollout(**values, warning=self.warning)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rollouts):
            return NotImplemented
        ours, theirs = self._arrays(), other._arrays()
        return ours.keys() == theirs.keys() and all(
            map(partial(np.array_equal, equal_nan=True), ours.values(), theirs.values())
        )

    def __hash__(self) -> int:
        return hash((self.trials.tobytes(), self.equity.tobytes()))

    def __setstate__(self, state: dict[str, Any]) -> None:
        Rollouts.__init__(self, **state)

    def __repr__(self) -> str:
        shown = (
            f"{name}={np.array2string(getattr(self, name), precision=4, threshold=6)}"
            for name in ("trials", "equity", "stderr")
        )
        return f"<Rollouts of {len(self):,} boards: {', '.join(shown)}>"


def rollout(
    boards: Boards,
    rules: Rules | None = None,
    *,
    trials: int | None = None,
    policy: Policy = "network",
    depth: int = 0,
    seed: int = 0,
    shared_dice: bool = True,
    stakes: RowStakes = None,
    variance_reduction: bool | None = None,
    truncate: int | None = None,
    opening: Literal["reroll", "both_dice"] | None = None,
    target_stderr: float | None = None,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: "Executor | Client | None" = None,
    checkpoint: StrPath | None = None,
) -> Rollouts:
    """Roll out each board. Row i is exactly `nardy.rollout` of board i with the same options.

    So all boards get the same dice, and `trials` and `target_stderr` hold for each on its own.
    With `shared_dice=False` each row gets dice of its own, so that the errors of many labels
    average out.
    """
    given = Rows.of(boards, rules, stakes)
    boards, terms, which, rules = *given, given.rules
    outcomes(boards, rules, threads=threads)  # Names a bad row before any work is done.
    settings = Settings.of(
        Task.ROLL_OUT,
        policy=policy,
        depth=depth,
        trials=trials,
        target_stderr=target_stderr,
        variance_reduction=variance_reduction,
        truncate=truncate,
        opening=opening,
        seed=seed,
        weights=weights,
        evaluator=evaluator,
    )
    run_options = RunOptions(threads, executor, checkpoint)
    progress = checked_progress(progress)
    for_all = stakes if isinstance(stakes, Stakes) else None  # Each row's sums name its own.
    subject: dict[str, object] = {"task": "batch.rollout", "rules": rules, "stakes": for_all}
    if not instance("shared_dice", shared_dice, bool):
        subject["shared_dice"] = False

    played, columns = np.empty(len(boards), np.int64), np.empty((len(CHANCES) + 4, len(boards)))
    earlier = 0
    with Run(settings, run_options, subject) as run:
        admitted = [(rules, run.admit(*each)) for each in terms]
        for first in range(0, len(boards), _BOARDS_AT_ONCE):
            rows = slice(first, min(first + _BOARDS_AT_ONCE, len(boards)))
            report = progress and partial(_report, progress, earlier, rows, len(boards))
            dice = (1 + np.arange(rows.start, rows.stop, dtype=np.int64)) * (not shared_dice)
            batch = run.play(
                PackedBatch.of_boards(boards[rows], admitted, which[rows], dice), report
            )
            played[rows], columns[:, rows] = batch.trials(), batch.results().T
            earlier += int(played[rows].sum())

    *chances, equity, stderr, cubeless, match_win = columns
    return Rollouts(
        **dict(zip(CHANCES, chances, strict=True)),
        trials=played,
        equity=equity,
        stderr=stderr,
        cubeless_equity=cubeless,
        match_win=match_win if any(each and each.match_length for _, each in terms) else None,
        warning=run.warning(rules),
        _rows=given.kept(),
    )


def _report(
    progress: Progress, earlier: int, rows: slice, boards: int, done: int, total: int
) -> None:
    """The boards after `rows` are expected to need as many trials as those before them."""
    progress(earlier + done, (earlier + total) * boards // rows.stop)
