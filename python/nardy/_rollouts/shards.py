"""Ranges of trials that a worker can play alone, and what it does with one."""

from collections.abc import Mapping
from dataclasses import dataclass
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._rollouts.packed_batch import PackedBatch
from nardy._rollouts.settings import Settings
from nardy._rules.rules import Rules
from nardy._support.errors import WorkerError


@dataclass(frozen=True)
class Orders:
    """How a job's trials are played, and the engine and the networks that must play them."""

    methods: Mapping[Rules, Settings]
    behaviour: int
    digests: Mapping[Rules, Mapping[str, str]]

    @classmethod
    def of(cls, methods: Mapping[Rules, Settings]) -> "Orders":
        digests = {rules: method.digests(rules.game) for rules, method in methods.items()}
        return cls(methods, _core.BEHAVIOUR, digests)

    def job(self, rules: Rules) -> _core.Job:
        """Raises WorkerError if this process would come to other sums than the sender."""
        if self.behaviour != _core.BEHAVIOUR:
            raise _mismatch(f"engine behaviour {_core.BEHAVIOUR}, not {self.behaviour}")
        for role, digest in self.methods[rules].digests(rules.game).items():
            if digest != (wanted := self.digests[rules][role]):
                raise _mismatch(f"other weights: {digest[:12]}, not {wanted[:12]}")
        return self.methods[rules].job(rules)


def _mismatch(what: str) -> WorkerError:
    from platform import node

    return WorkerError(f"a worker on {node()} has {what}; install the same nardy everywhere")


@dataclass(frozen=True)
class Shard:
    """In comparison i, `count[i]` trials from number `first[i]`, for the starts `playing`."""

    packed: PackedBatch
    first: NDArray[np.int64]
    count: NDArray[np.int64]
    playing: NDArray[np.bool_]


def play_shard(orders: Orders, shard: Shard) -> tuple[NDArray[np.int64], float]:
    """Runs on a worker, on one thread. Returns the shard's sums and the seconds that it took."""
    started = perf_counter()
    batch = shard.packed.batch(orders.job)
    batch.play(shard.first, shard.count, shard.playing)
    return batch.sums(), perf_counter() - started


class Round:
    """The trials that a batch needs before its next decision, laid end to end."""

    def __init__(
        self, batch: _core.RolloutBatch, packed: PackedBatch, stop: _core.StopRule
    ) -> None:
        self._packed = packed
        self._first, self._count, self._playing = batch.next_rounds(stop)
        self._ends = np.cumsum(self._count)
        self._offsets = batch.start_offsets()
        self._starts = np.add.reduceat(self._playing, self._offsets[:-1], dtype=np.int64)
        # In floats, since so many games may not fit in 64 bits. They only size the shards.
        self._game_ends = np.cumsum(self._count * self._starts.astype(np.float64))
        self._taken = 0

    def __bool__(self) -> bool:
        """Whether any trial is left."""
        return bool(self._ends.size and self._taken < self._ends[-1])

    @property
    def games_left(self) -> float:
        return float(self._game_ends[-1] - self._games_before(self._taken))

    def take(self, games: float) -> tuple[int, Shard, float]:
        """The next trials, of about so many games: their first comparison, the shard, its games."""
        begin = self._taken
        end = self._taken = max(self._trials_before(self._games_before(begin) + games), begin + 1)
        low, high = self._comparison_of(begin), self._comparison_of(end - 1) + 1
        ends = self._ends[low:high]
        begins = ends - self._count[low:high]
        skipped = np.maximum(begin - begins, 0)
        offsets = self._offsets
        shard = Shard(
            self._packed.part(low, high),
            self._first[low:high] + skipped,
            np.minimum(ends, end) - begins - skipped,
            self._playing[offsets[low] : offsets[high]],
        )
        return low, shard, float(shard.count @ self._starts[low:high])

    def _comparison_of(self, trial: int) -> int:
        return int(self._ends.searchsorted(trial, "right"))

    def _games_before(self, trial: int) -> float:
        i = self._comparison_of(trial)
        return float(self._game_ends[i]) - int(self._ends[i] - trial) * int(self._starts[i])

    def _trials_before(self, game: float) -> int:
        i = min(int(self._game_ends.searchsorted(game)), len(self._ends) - 1)
        return int(self._ends[i]) - int(max(self._game_ends[i] - game, 0) // self._starts[i])
