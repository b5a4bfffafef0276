"""Handing shards to an executor, which does all the scheduling, and adding up what comes back."""

import math
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from platform import node
from time import monotonic, perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._rollouts.settings import Settings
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

_Answer = tuple[NDArray[np.int64], float]  # A shard's sums, and the seconds that it took.
_Sent = deque[tuple[Future[_Answer], int, float]]  # Each with its first request, and its games.


@dataclass(frozen=True)
class Orders:
    """How a job's trials are played, and the engine and the networks that must play them."""

    settings: Settings
    behaviour: int
    digests: Mapping[Rules, Mapping[str, str]]


def play_shard(orders: Orders, shard: bytes) -> _Answer:
    """Runs on a worker, on one thread, unless it would come to other sums than the sender."""
    started, settings = perf_counter(), orders.settings
    if orders.behaviour != _core.BEHAVIOUR:
        raise _mismatch(f"engine behaviour {_core.BEHAVIOUR}, not {orders.behaviour}")
    for rules, wanted in orders.digests.items():
        for role, digest in settings.digests(rules.game).items():
            if digest != wanted[role]:
                raise _mismatch(f"other weights: {digest[:12]}, not {wanted[role][:12]}")
    sums = _core.play_shard(settings.options, settings.seats(orders.digests), shard)
    return sums, perf_counter() - started


def _mismatch(what: str) -> WorkerError:
    return WorkerError(f"a worker on {node()} has {what}; install the same nardy everywhere")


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
        batch: _core.Batch,
        settings: Settings,
        terms: Iterable[Rules],
        pulse: Callable[[], None],
    ) -> None:
        """Does what `batch.roll_out` does. The batch never holds trials with a gap before them."""
        digests = {rules: settings.digests(rules.game) for rules in terms}
        orders = Orders(settings, _core.BEHAVIOUR, digests)
        if self._client is not None:
            with _failures():  # As a task of their own, so that weights reach each worker once.
                orders = self._client.submit(_as_they_are, orders, pure=False)
        sent: _Sent = deque()
        try:
            left = 0.0  # The games of this round that are still to be sent.
            while left or sent or (left := batch.begin_round()):
                self._count_slots()
                while left and len(sent) < _SHARDS_A_SLOT * self._slots:
                    shard, first, games, left = batch.take_shard(self._next_size(left))
                    with _failures():
                        answer = self._executor.submit(play_shard, orders, shard)
                    sent.append((answer, first, games))
                self._collect(batch, sent)
                pulse()
        finally:
            for answer, *_ in sent:
                answer.cancel()

    def _count_slots(self) -> None:
        if self._client is not None and monotonic() >= self._next_count:
            with _failures():
                self._slots = max(sum(self._client.nthreads().values()), 1)
            self._next_count = monotonic() + _SECONDS_BETWEEN_COUNTS

    def _next_size(self, games_left: float) -> float:
        """Shards shrink towards the end of a round, so that the workers finish together."""
        shortest = self._shard_games * _SMALLEST_SHARE
        return min(self._shard_games, max(games_left / (2 * self._slots), shortest))

    def _collect(self, batch: _core.Batch, sent: _Sent) -> None:
        """Waits a moment for the oldest shard, and adds those that are next in order."""
        with suppress(TimeoutError, CancelledError):
            sent[0][0].exception(_PULSE)
        while sent and sent[0][0].done():
            answer, first, games = sent.popleft()
            with _failures():
                sums, seconds = answer.result()
            if not batch.merge(first, sums):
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
