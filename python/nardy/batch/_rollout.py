"""Rollouts of arrays of boards."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import partial
from operator import index
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from nardy._analysis.evaluation import CHANCES
from nardy._analysis.rollout import Rollout
from nardy._analysis.rows import Boards, Rows, RowStakes
from nardy._networks.callbacks import Evaluator
from nardy._networks.network import Weights
from nardy._networks.player import Policy
from nardy._rollouts.run import OptionalExecutor, Run
from nardy._rollouts.settings import Progress, Settings
from nardy._rules.rules import Rules
from nardy._rules.stakes import Stakes
from nardy._support.checks import instance
from nardy._support.columns import Columns, joined
from nardy._support.files import StrPath
from nardy.batch._moves import outcomes
from nardy.batch._table import Table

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
    executor: OptionalExecutor = None,
    checkpoint: StrPath | None = None,
) -> Rollouts:
    """Roll out each board. Row i is exactly `nardy.rollout` of board i with the same options.

    So all boards get the same dice, and `trials` and `target_stderr` hold for each on its own.
    With `shared_dice=False` each row gets dice of its own, so that the errors of many labels
    average out.
    """
    rows = Rows.of(boards, rules, stakes)
    boards, rules = rows.boards, rows.rules
    outcomes(boards, rules, threads=threads)  # Names a bad row before any work is done.
    instance("shared_dice", shared_dice, bool)
    parts, earlier = [], 0
    with Run(Settings.of("rollout", locals()), locals()) as run:
        for_all = stakes if isinstance(stakes, Stakes) else None  # Each row's sums name its own.
        run.keep_sums({"task": "batch.rollout", "rules": rules, "stakes": for_all})
        engine, warning = run.seat(rules)
        terms = [(rules, run.settings.heeded(each)) for _, each in rows.terms]
        for first in range(0, max(len(boards), 1), _BOARDS_AT_ONCE):
            last, batch = min(first + _BOARDS_AT_ONCE, len(boards)), run.batch_of([])
            block = Rows(boards[first:last], terms, rows.which[first:last])
            batch.add_rows(engine, block.native, first)
            if last:
                run.play(batch, progress and partial(_report, progress, earlier, last, len(boards)))
            parts.append(batch.take_finished(True)[1])
            earlier += int(batch.trials().sum())
    found = {name: cells for name, cells in joined(parts).items() if name != "offsets"}
    return Rollouts(**found, warning=warning, _rows=rows.kept())


def _report(
    progress: Progress, earlier: int, last: int, boards: int, done: int, total: int
) -> None:
    """The boards after the `last` are expected to need as many trials as those before."""
    progress(earlier + done, (earlier + total) * boards // last)
