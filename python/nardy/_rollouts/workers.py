"""Handing shards to an executor, which does all the scheduling, and adding up what comes back."""

import math
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._rollouts.packed_batch import PackedBatch
from nardy._rollouts.settings import Settings
from nardy._rollouts.shards import Orders, Round, Shard, play_shard
from nardy._rules.rules import Rules
from nardy._support.errors import InvalidArgumentError, NardyError, WorkerError

SHARD_SECONDS = 1.0

_SMALLEST_SHARE = 0.05
_FASTEST_GROWTH = 16
_WORK_PER_SET_UP = 5
_SHARDS_A_SLOT = 4  # Sums are added in order, so the others need work while one shard is late.
_SLOTS_IF_UNKNOWN = 64
_SECONDS_BETWEEN_COUNTS = 2.0
_PULSE = 0.05

_Answer = Future[tuple[NDArray[np.int64], float]]


class _Sent(NamedTuple):
    answer: _Answer
    comparison: int
    games: float


class Workers:
    """Sizes shards by how long the last one took. Their sizes never change the sums."""

    def __init__(self, executor: Any) -> None:
        # Whoever has a client has imported Dask, and others need not have it.
        dask = sys.modules.get("distributed")
        self._client: Any = executor if dask and isinstance(executor, dask.Client) else None
        if self._client is not None:
            if self._client.asynchronous:
                raise InvalidArgumentError("executor cannot be an asynchronous Client")
            executor = self._client.get_executor(pure=False)
        if not isinstance(executor, Executor):
            raise InvalidArgumentError(
                "executor must be a dask.distributed.Client or a concurrent.futures.Executor, "
                f"not {executor!r:.80}"
            )
        self._executor = executor
        self._slots = getattr(executor, "_max_workers", None) or _SLOTS_IF_UNKNOWN
        self._next_count = 0.0
        self._shard_games = 1.0
        self._quickest = math.inf

    def roll_out(
        self,
        batch: _core.RolloutBatch,
        packed: PackedBatch,
        methods: Mapping[Rules, Settings],
        stop: _core.StopRule,
        heartbeat: Callable[[], None],
    ) -> None:
        """Does what `batch.roll_out` does. The batch never holds trials with a gap before them."""
        orders = self._share(Orders.of(methods))
        sent: deque[_Sent] = deque()
        try:
            while trials := Round(batch, packed, stop):
                while trials or sent:
                    self._count_slots()
                    while trials and len(sent) < _SHARDS_A_SLOT * self._slots:
                        comparison, shard, games = trials.take(self._next_size(trials))
                        sent.append(_Sent(self._submit(orders, shard), comparison, games))
                    self._collect(batch, sent)
                    heartbeat()
        finally:
            for each in sent:
                each.answer.cancel()

    def _share(self, orders: Orders) -> object:
        """On Dask the orders are a task, so that weights reach each worker only once."""
        if self._client is None:
            return orders
        with _failures():
            return self._client.submit(_as_they_are, orders, pure=False)

    def _count_slots(self) -> None:
        if self._client is not None and monotonic() >= self._next_count:
            with _failures():
                self._slots = max(sum(self._client.nthreads().values()), 1)
            self._next_count = monotonic() + _SECONDS_BETWEEN_COUNTS

    def _next_size(self, trials: Round) -> float:
        """Shards shrink towards the end of a round, so that the workers finish together."""
        shortest = self._shard_games * _SMALLEST_SHARE
        return min(self._shard_games, max(trials.games_left / (2 * self._slots), shortest))

    def _submit(self, orders: Any, shard: Shard) -> _Answer:
        with _failures():
            return self._executor.submit(play_shard, orders, shard)

    def _collect(self, batch: _core.RolloutBatch, sent: deque[_Sent]) -> None:
        """Waits a moment for the oldest shard, and adds those that are next in order."""
        with suppress(TimeoutError, CancelledError):
            sent[0].answer.exception(_PULSE)
        while sent and sent[0].answer.done():
            answer, comparison, games = sent.popleft()
            with _failures():
                sums, seconds = answer.result()
            if not batch.merge(comparison, sums):
                raise WorkerError("a worker answered with the sums of other positions")
            self._resize(games, max(seconds, 1e-9))

    def _resize(self, games: float, seconds: float) -> None:
        # The quickest shard bounds the cost of setting one up, which solving an ending makes high.
        self._quickest = min(self._quickest, seconds)
        aim = max(SHARD_SECONDS, _WORK_PER_SET_UP * self._quickest)
        if seconds > aim or games * _FASTEST_GROWTH > self._shard_games:
            self._shard_games = games * min(aim / seconds, _FASTEST_GROWTH)


def _as_they_are(orders: Orders) -> Orders:
    return orders


@contextmanager
def _failures() -> Iterator[None]:
    """Each executor fails in its own way, and all of them become a WorkerError."""
    try:
        yield
    except NardyError:
        raise
    except CancelledError as error:
        raise WorkerError("the executor dropped the work: it was shut down or lost") from error
    except Exception as error:
        raise WorkerError(f"the executor failed: {type(error).__name__} {error}".strip()) from error
