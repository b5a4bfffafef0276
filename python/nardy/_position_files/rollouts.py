"""Rolling a file's rows out in blocks. Each row is written, and kept, as soon as it is finished."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import count, islice, takewhile
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from nardy import _core
from nardy._analysis.request import Request
from nardy._board.reading import Given
from nardy._position_files.job import Entry, Fields, PositionFileJob, name_of
from nardy._position_files.method import Method
from nardy._rollouts import checkpoint, checkpoint_file
from nardy._rollouts.packed_batch import Comparison, PackedBatch
from nardy._rollouts.run import Run, RunOptions
from nardy._support.errors import CheckpointError
from nardy._support.files import holds_data
from nardy._support.journal import Journal

_MOST_ROWS_AT_ONCE = 2048
_SECONDS_A_BLOCK = 1.0  # With a target, the rows of a block finish together, so blocks are short.
_FASTEST_GROWTH = 4


class Question(NamedTuple):
    """What is asked of each row, and the row's fields from the result's and its warning."""

    request_of: Callable[[Given], Request]
    fields_of: Callable[[Request, Any, str | None], Fields]


# What is rolled out for a row, and how its result is read from its place in a batch.
_Prepared = tuple[Comparison, Callable[[_core.RolloutBatch, int], Fields]]


def roll_out(job: PositionFileJob, method: Method, options: RunOptions, question: Question) -> None:
    numbers = count(1)

    def prepare(given: Given) -> _Prepared:
        request, dice = question.request_of(given), 0 if method.shared_dice else next(numbers)
        name = _name(given, dice) if kept else ""
        contenders = [*map(bytes.fromhex, kept[name][3])] if kept and name in kept else []
        analysis, comparison = request.planned(run, contenders)
        warning = run.warning(comparison.rules)
        return comparison._replace(dice=dice), lambda batch, i: question.fields_of(
            request, analysis.result_in(batch, i), warning
        )

    with ExitStack() as stack:
        kept, subject = None, {}
        if (path := options.checkpoint) and job.input and not _holds_sums(Path(path)):
            method, options = method.as_begun(path), replace(options, checkpoint=None)
            kept = stack.enter_context(method.journal(path))
        elif path:
            subject = job.subject(method.task) | (
                {} if method.shared_dice else {"shared_dice": False}
            )
        run = stack.enter_context(Run(method.settings, options, subject))
        entries = job.entries(prepare)
        # Workers wait for each other at the end of a block, so theirs are as long as can be.
        least = size = _MOST_ROWS_AT_ONCE if options.executor else 1
        started = monotonic()
        while rows := list(islice(entries, size)):
            _Block(rows, job, method, kept).play(run)
            growth = min(_SECONDS_A_BLOCK / max(monotonic() - started, 1e-6), _FASTEST_GROWTH)
            size, started = min(max(int(size * growth), least), _MOST_ROWS_AT_ONCE), monotonic()


def _name(given: Given, dice: int) -> str:
    return f"{name_of(given)}; {dice}"


def _holds_sums(path: Path) -> bool:
    """Earlier releases kept a file's rollouts in the checkpoint of a single job."""
    if not holds_data(path):
        return False
    with path.open("rb") as file:
        return file.read(len(checkpoint_file.MARK)) == checkpoint_file.MARK


class _Block:
    """Rows that are played side by side. A journal keeps each one's sums and contenders."""

    def __init__(
        self, rows: Sequence[Entry], job: PositionFileJob, method: Method, kept: Journal | None
    ) -> None:
        self._rows, self._job, self._method, self._kept = rows, job, method, kept
        self._comparisons: list[Comparison] = [row.item[0] for row in rows]
        self._names = [_name(row.given, row.item[0].dice) for row in rows] if kept else []
        self._kept_trials: dict[str, int] = {}
        self._batch: _core.RolloutBatch | None = None
        self._written = 0
        self._due = monotonic() + checkpoint.SECONDS_BETWEEN_SAVES

    def play(self, run: Run) -> None:
        before, last = self._rows[0].fields["line"] - 1, self._rows[-1].fields["line"]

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
        _, trials_left, _ = batch.next_rounds(self._method.settings.native)
        choose = filter if past_gaps else takewhile
        finished = list(choose(lambda i: not trials_left[i], range(self._written, len(self._rows))))
        results = [(self._rows[i], self._rows[i].item[1](batch, i)) for i in finished]
        self._written += len(results)
        self._job.write(results)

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
