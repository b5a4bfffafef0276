"""Many comparisons as a few arrays, which are cheap to slice and to send."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._rules.rules import COLUMNS, Rules
from nardy._rules.stakes import Stakes, native_stakes

_BOARD_BYTES = 2 * COLUMNS
_START_BYTES = _BOARD_BYTES + 2


def candidate(board: bytes, *, opponent_on_roll: bool = False) -> bytes:
    """A board from which trials begin, as a row of a RolloutBatch."""
    return board + bytes((opponent_on_roll, 0))


class Comparison(NamedTuple):
    """Candidates that are compared on the same dice. Their rows lie end to end."""

    rules: Rules
    stakes: Stakes | None
    candidates: bytes
    dice: int = 0  # Comparisons that differ in this get different rolls.

    @property
    def boards(self) -> list[bytes]:
        starts = range(0, len(self.candidates), _START_BYTES)
        return [self.candidates[start : start + _BOARD_BYTES] for start in starts]


@dataclass(frozen=True)
class PackedBatch:
    """Comparison i has the rules and stakes `tables[condition_index[i]]`, and its candidates are
    the rows `offsets[i]` to `offsets[i + 1]` of `starts`."""

    tables: Sequence[tuple[Rules, Stakes | None]]
    condition_index: NDArray[np.int64]
    offsets: NDArray[np.int64]
    starts: NDArray[np.uint8]
    dice: NDArray[np.int64]

    @classmethod
    def of(cls, comparisons: Sequence[Comparison]) -> "PackedBatch":
        tables: dict[tuple[Rules, Stakes | None], int] = {}
        condition_index = [tables.setdefault(each[:2], len(tables)) for each in comparisons]
        counts = (len(each.candidates) // _START_BYTES for each in comparisons)
        rows = b"".join(each.candidates for each in comparisons)
        return cls(
            list(tables),
            np.array(condition_index, np.int64),
            np.cumsum([0, *counts], dtype=np.int64),
            np.frombuffer(rows, np.uint8).reshape(-1, _START_BYTES),
            np.array([each.dice for each in comparisons], np.int64),
        )

    @classmethod
    def of_boards(
        cls,
        boards: NDArray[np.uint8],
        tables: Sequence[tuple[Rules, Stakes | None]],
        condition_index: NDArray[np.int64],
        dice: NDArray[np.int64],
    ) -> "PackedBatch":
        """A comparison for each of these valid boards."""
        count = len(boards)
        starts = np.zeros((count, _START_BYTES), np.uint8)
        starts[:, :_BOARD_BYTES] = boards.reshape(count, _BOARD_BYTES)
        return cls(tables, condition_index, np.arange(count + 1, dtype=np.int64), starts, dice)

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
            self.dice[first:last],
        )

    def batch(self, job_for: Callable[[Rules], _core.Job]) -> _core.RolloutBatch:
        """The comparisons in the engine, with no trial played."""
        rules = self.rules
        tables = [(rules.index(each[0]), native_stakes(each[1])) for each in self.tables]
        return _core.RolloutBatch(
            [*map(job_for, rules)],
            tables,
            self.condition_index,
            self.offsets,
            self.starts,
            self.dice,
        )
