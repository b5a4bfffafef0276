"""One question for many rows. They go in blocks, and each is given out once it is finished."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from nardy import _core
from nardy._rollouts.run import Run
from nardy._support.columns import Arrays

_MOST_ROWS_AT_ONCE = 2048
_SECONDS_A_BLOCK = 1.0  # With a target, the rows of a block finish together, so blocks are short.
_FASTEST_GROWTH = 4
# By depth, for each thread. A stop loses the rows of one block, which take a second at most.
_SEARCHES_A_BLOCK = (512, 64, 4, 0)


class Entry(NamedTuple):
    """A row that can be judged. `origin` is for whoever writes its results."""

    line: int
    request: _core.Request
    origin: Any = None


Write = Callable[[Sequence[Entry], Arrays], object]
Report = Callable[[float], object]  # So many lines are done.


def search(run: Run, entries: Iterator[Entry], write: Write, report: Report) -> None:
    size = _SEARCHES_A_BLOCK[run.settings.method["depth"]] * run.threads
    size = 1 if run.journal else min(max(size, 1), _MOST_ROWS_AT_ONCE)
    while rows := list(islice(entries, size)):
        write(rows, _searched(run, [row.request for row in rows]))
        report(rows[-1].line)


def _searched(run: Run, requests: Sequence[_core.Request]) -> Arrays:
    if not run.journal:
        return _core.answer_all(requests, run.threads)

    def piece() -> dict[str, Any]:
        found = _core.answer_all(requests, run.threads)
        return {name: cells.tolist() for name, cells in found.items() if name != "boards"}

    kept = run.journal.named(requests[0].name(), piece)
    return {name: np.array(cells) for name, cells in kept.items()}


def roll_out(run: Run, entries: Iterator[Entry], write: Write, report: Report) -> None:
    # Workers wait for each other at the end of a block, so theirs are as long as can be.
    least = size = _MOST_ROWS_AT_ONCE if run.workers else 1
    started = monotonic()
    while rows := list(islice(entries, size)):
        _play_block(run, rows, write, report)
        growth = min(_SECONDS_A_BLOCK / max(monotonic() - started, 1e-6), _FASTEST_GROWTH)
        size, started = min(max(int(size * growth), least), _MOST_ROWS_AT_ONCE), monotonic()


def _play_block(run: Run, rows: Sequence[Entry], write: Write, report: Report) -> None:
    batch = run.batch_of([row.request for row in rows])
    before, last = rows[0].line - 1, rows[-1].line

    def progress(done: int, total: int) -> None:
        report(before + (last - before) * (done / total if total else 1))

    def write_finished(past_gaps: bool = False) -> None:
        """Rows keep their order, so only a stop writes those beyond an unfinished one."""
        places, found = batch.take_finished(past_gaps)
        if places:
            write([rows[i] for i in places], found)

    try:
        run.play(batch, progress, write_finished)
    finally:
        if run.batch is batch:  # Or else its checkpoint refused it.
            write_finished(past_gaps=True)
