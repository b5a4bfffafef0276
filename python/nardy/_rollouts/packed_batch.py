"""Many comparisons as a few arrays, which are cheap to slice and to send."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._analysis.evaluation import Conditions
from nardy._rollouts.settings import Comparison
from nardy._rules.rules import COLUMNS, Rules
from nardy._rules.stakes import Stakes

_BOARD_BYTES = 2 * COLUMNS
_START_BYTES = _BOARD_BYTES + 2


@dataclass(frozen=True)
class PackedBatch:
    """Comparison i has the rules and stakes `tables[condition_index[i]]`, and its candidates are
    the rows `offsets[i]` to `offsets[i + 1]` of `starts`."""

    tables: Sequence[tuple[Rules, Stakes | None]]
    condition_index: NDArray[np.int64]
    offsets: NDArray[np.int64]
    starts: NDArray[np.uint8]

    @classmethod
    def of(cls, comparisons: Sequence[Comparison]) -> "PackedBatch":
        tables: dict[tuple[Rules, Stakes | None], int] = {}
        condition_index = [
            tables.setdefault((t.rules, t.stakes), len(tables)) for t, _ in comparisons
        ]
        rows = b"".join(board + bytes(flags) for _, each in comparisons for board, *flags in each)
        return cls(
            list(tables),
            np.array(condition_index, np.int64),
            np.cumsum([0, *(len(starts) for _, starts in comparisons)], dtype=np.int64),
            np.frombuffer(rows, np.uint8).reshape(-1, _START_BYTES),
        )

    @classmethod
    def of_boards(cls, boards: NDArray[np.uint8], table: Conditions) -> "PackedBatch":
        """A comparison for each of these valid boards."""
        count = len(boards)
        starts = np.zeros((count, _START_BYTES), np.uint8)
        starts[:, :_BOARD_BYTES] = boards.reshape(count, _BOARD_BYTES)
        condition_index, offsets = np.zeros(count, np.int64), np.arange(count + 1, dtype=np.int64)
        return cls([(table.rules, table.stakes)], condition_index, offsets, starts)

    @property
    def rules(self) -> list[Rules]:
        return list(dict.fromkeys(rules for rules, _ in self.tables))

    def part(self, first: int, last: int) -> "PackedBatch":
        used, condition_index = np.unique(self.condition_index[first:last], return_inverse=True)
        offsets = self.offsets[first : last + 1]
        return PackedBatch(
            [self.tables[index] for index in used],
            condition_index.astype(np.int64),
            offsets - offsets[0],
            self.starts[offsets[0] : offsets[-1]],
        )

    def batch(self, job_for: Callable[[Rules], _core.Job]) -> _core.RolloutBatch:
        """The comparisons in the engine, with no trial played."""
        rules = self.rules
        tables = [(rules.index(each[0]), Conditions(*each).native_stakes) for each in self.tables]
        return _core.RolloutBatch(
            [*map(job_for, rules)], tables, self.condition_index, self.offsets, self.starts
        )


class Outcome(NamedTuple):
    """How one comparison of a batch went."""

    batch: _core.RolloutBatch
    comparison: int

    def result(self, start: int) -> tuple[int, list[float], float, float]:
        """The trials, the chances, the equity and its standard error."""
        return self.batch.result(self.comparison, start)

    def lead(self, first: int, second: int) -> tuple[float, float]:
        """How much better one start did than another, and the standard error of that."""
        return self.batch.lead(self.comparison, first, second)
