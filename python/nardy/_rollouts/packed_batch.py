"""Many contests as a few arrays, which are cheap to slice and to send."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._analysis.evaluation import Table
from nardy._rollouts.settings import Contest
from nardy._rules.rules import COLUMNS, Rules
from nardy._rules.stakes import Stakes

_BOARD_BYTES = 2 * COLUMNS
_START_BYTES = _BOARD_BYTES + 2


@dataclass(frozen=True)
class Lineup:
    """Contest i is at `tables[seats[i]]`, and has the starts `offsets[i]` to `offsets[i + 1]`."""

    tables: Sequence[tuple[Rules, Stakes | None]]
    seats: NDArray[np.int64]
    offsets: NDArray[np.int64]
    starts: NDArray[np.uint8]

    @classmethod
    def of(cls, contests: Sequence[Contest]) -> "Lineup":
        tables: dict[tuple[Rules, Stakes | None], int] = {}
        seats = [tables.setdefault((t.rules, t.stakes), len(tables)) for t, _ in contests]
        rows = b"".join(board + bytes(flags) for _, each in contests for board, *flags in each)
        return cls(
            list(tables),
            np.array(seats, np.int64),
            np.cumsum([0, *(len(starts) for _, starts in contests)], dtype=np.int64),
            np.frombuffer(rows, np.uint8).reshape(-1, _START_BYTES),
        )

    @classmethod
    def of_boards(cls, boards: NDArray[np.uint8], table: Table) -> "Lineup":
        """A contest for each of these valid boards."""
        count = len(boards)
        starts = np.zeros((count, _START_BYTES), np.uint8)
        starts[:, :_BOARD_BYTES] = boards.reshape(count, _BOARD_BYTES)
        seats, offsets = np.zeros(count, np.int64), np.arange(count + 1, dtype=np.int64)
        return cls([(table.rules, table.stakes)], seats, offsets, starts)

    @property
    def rules(self) -> list[Rules]:
        return list(dict.fromkeys(rules for rules, _ in self.tables))

    def part(self, first: int, last: int) -> "Lineup":
        used, seats = np.unique(self.seats[first:last], return_inverse=True)
        offsets = self.offsets[first : last + 1]
        return Lineup(
            [self.tables[seat] for seat in used],
            seats.astype(np.int64),
            offsets - offsets[0],
            self.starts[offsets[0] : offsets[-1]],
        )

    def slate(self, job_for: Callable[[Rules], _core.Job]) -> _core.Slate:
        """The contests in the engine, with no trial played."""
        rules = self.rules
        tables = [(rules.index(each[0]), Table(*each).native_stakes) for each in self.tables]
        return _core.Slate([*map(job_for, rules)], tables, self.seats, self.offsets, self.starts)


class Outcome(NamedTuple):
    """How one contest of a slate went."""

    slate: _core.Slate
    contest: int

    def result(self, start: int) -> tuple[int, list[float], float, float]:
        """The trials, the chances, the equity and its standard error."""
        return self.slate.result(self.contest, start)

    def lead(self, first: int, second: int) -> tuple[float, float]:
        """How much better one start did than another, and the standard error of that."""
        return self.slate.lead(self.contest, first, second)
