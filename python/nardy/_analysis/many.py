"""One question for many rows. Rollouts go in blocks, and give out each row once it is finished."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import count, islice, takewhile
from time import monotonic
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._analysis.method import Method
from nardy._analysis.request import Request
from nardy._analysis.rows import Rows
from nardy._board.reading import Given
from nardy._rollouts import checkpoint
from nardy._rollouts.packed_batch import Comparison, PackedBatch
from nardy._rollouts.run import Run, RunOptions
from nardy._rollouts.settings import Settings, Task
from nardy._rules.stakes import Stakes, stakes_text
from nardy._support.columns import Arrays
from nardy._support.errors import CheckpointError, InvalidArgumentError
from nardy._support.journal import Journal

_MOST_ROWS_AT_ONCE = 2048
_SECONDS_A_BLOCK = 1.0  # With a target, the rows of a block finish together, so blocks are short.
_FASTEST_GROWTH = 4

Prepare = Callable[[Given], tuple[Any, str | None]]


class Entry(NamedTuple):
    """A row that can be judged. `item` and `warning` are what `prepare` made of it."""

    line: int
    given: Given
    item: Any
    warning: str | None
    origin: Any = None


class Questions(Protocol):
    """Where the rows come from, and where their results go."""

    def entries(self, prepare: Prepare) -> Iterator[Entry]: ...
    def write(self, entries: Sequence[Entry], found: Arrays) -> None: ...
    def report(self, lines: float) -> None: ...


def name_of(given: Given, *more: object) -> str:
    """For a checkpoint: all in a row that decides its result."""
    parts = (given.position, stakes_text(given.stakes), given.dice, given.included, *more)
    return "; ".join(map(str, parts))


def request_of(task: Task, given: Given) -> Request:
    position, dice = given.position, given.dice
    if task is Task.MOVES and dice is None:
        raise InvalidArgumentError("the dice are missing: add a dice column, or give DICE")
    if task in (Task.MOVES, Task.CUBE) and position.outcome is not None:
        raise InvalidArgumentError("the game is over, so there is nothing to decide")
    if dice is None:
        return Request(position, given.stakes or (Stakes() if task is Task.CUBE else None))
    included = [position.parse_move(text, dice) for text in given.included]
    return Request(position, given.stakes, dice, included)


def searched(
    engines: Sequence[_core.Engine],
    rows: Rows,
    settings: Settings,
    dice: NDArray[np.uint8] | None,
    included: dict[int, list[bytes]],
    threads: int,
    progress: Callable[[int], object] | None = None,
) -> Arrays:
    """There is an engine for each of the rows' terms."""
    task, options = settings.task, settings.options
    return _core.answer_batch(
        engines, rows.native, task, options, dice, included, threads, progress
    )


def roll_out(
    job: Questions, method: Method, options: RunOptions, subject: Mapping[str, object] = {}
) -> None:
    """The checkpoint is a journal of rows or, given its `subject`, the sums of a single job."""
    numbers = count(1)

    def prepare(given: Given) -> tuple[tuple[_core.Analysis, Comparison], str | None]:
        dice = 0 if method.shared_dice else next(numbers)
        name = name_of(given, dice) if kept else ""
        contenders = [*map(bytes.fromhex, kept[name][3])] if kept and name in kept else []
        analysis, comparison = request_of(method.settings.task, given).planned(run, contenders)
        return (analysis, comparison._replace(dice=dice)), run.warning(comparison.rules)

    with ExitStack() as stack:
        kept = None
        if (path := options.checkpoint) and not subject:
            method, options = method.as_begun(path), replace(options, checkpoint=None)
            kept = stack.enter_context(method.journal(path))
        run = stack.enter_context(Run(method.settings, options, subject))
        entries = job.entries(prepare)
        # Workers wait for each other at the end of a block, so theirs are as long as can be.
        least = size = _MOST_ROWS_AT_ONCE if options.executor else 1
        started = monotonic()
        while rows := list(islice(entries, size)):
            _Block(rows, job, method, kept).play(run)
            growth = min(_SECONDS_A_BLOCK / max(monotonic() - started, 1e-6), _FASTEST_GROWTH)
            size, started = min(max(int(size * growth), least), _MOST_ROWS_AT_ONCE), monotonic()


class _Block:
    """Rows that are played side by side. A journal keeps each one's sums and contenders."""

    def __init__(
        self, rows: Sequence[Entry], job: Questions, method: Method, kept: Journal | None
    ) -> None:
        self._rows, self._job, self._method, self._kept = rows, job, method, kept
        self._comparisons: list[Comparison] = [row.item[1] for row in rows]
        self._names = [name_of(row.given, row.item[1].dice) for row in rows] if kept else []
        self._kept_trials: dict[str, int] = {}
        self._batch: _core.RolloutBatch | None = None
        self._written = 0
        self._due = monotonic() + checkpoint.SECONDS_BETWEEN_SAVES

    def play(self, run: Run) -> None:
        before, last = self._rows[0].line - 1, self._rows[-1].line

        def progress(done: int, total: int) -> None:
            self._job.report(before + (last - before) * done / total)

        try:
            run.play(PackedBatch.of(self._comparisons), progress, self._watch)
        finally:
            if self._batch is not None:
                self._keep(self._batch)
                self._write(self._batch, past_gaps=True)

    def _watch(self, batch: _core.RolloutBatch) -> None:
        if self._batch is None:
            self._restore(batch)
            self._batch = batch
        if monotonic() >= self._due:
            self._keep(batch)
            self._due = monotonic() + checkpoint.SECONDS_BETWEEN_SAVES
        self._write(batch, past_gaps=False)

    def _write(self, batch: _core.RolloutBatch, *, past_gaps: bool) -> None:
        """Rows keep their order, so only a stop writes those beyond an unfinished one."""
        _, trials_left, _ = batch.next_rounds(self._method.settings.stop_rule)
        choose = filter if past_gaps else takewhile
        finished = list(choose(lambda i: not trials_left[i], range(self._written, len(self._rows))))
        self._written += len(finished)
        if finished:
            found = _core.columns_in(batch, [(self._rows[i].item[0], i) for i in finished])
            self._job.write([self._rows[i] for i in finished], found)

    def _restore(self, batch: _core.RolloutBatch) -> None:
        if self._kept is None:
            return
        for i, name in enumerate(self._names):
            if name in self._kept:
                trials, target, sums, _ = self._kept[name]
                if not self._method.extends(trials, target):
                    raise CheckpointError(
                        f"{self._kept.path}: this job cannot use the checkpoint: it holds "
                        f"{trials:,} trials with target_stderr={target or None}, and asks for less"
                    )
                # The sums name their moves. A row that now has other contenders begins anew.
                if batch.merge(i, np.array(sums, np.int64)):
                    self._kept_trials[name] = trials

    def _keep(self, batch: _core.RolloutBatch) -> None:
        if self._kept is None:
            return
        starts, sums = np.diff(batch.start_offsets()), batch.sums()
        sizes = 1 + 9 * starts + 3 * (starts * (starts - 1) // 2)  # See docs/clusters.md.
        ends, target = sizes.cumsum(), self._method.settings.target_stderr
        for i, (name, trials) in enumerate(zip(self._names, batch.trials().tolist(), strict=True)):
            if trials > self._kept_trials.get(name, 0):
                boards = self._comparisons[i].boards if self._method.task == "analyse" else []
                own = sums[ends[i] - sizes[i] : ends[i]].tolist()
                self._kept.keep(name, [trials, target, own, [board.hex() for board in boards]])
                self._kept_trials[name] = trials
