"""What `nardy evaluate`, `rollout`, `analyse` and `cube` do with the rows of a file."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from nardy._analysis.many import Entry, name_of, request_of, roll_out, searched
from nardy._analysis.method import Method
from nardy._analysis.request import Request
from nardy._analysis.rows import Rows
from nardy._board.reading import Given
from nardy._position_files.job import PositionFileJob
from nardy._rollouts import checkpoint_file
from nardy._rollouts.run import RunOptions
from nardy._rules.stakes import native_stakes
from nardy._support.columns import Arrays
from nardy._support.files import holds_data
from nardy._support.threads import thread_count

# By depth, for each thread. A stop loses the rows of one block, which take a second at most.
_ROWS_A_BLOCK = (512, 64, 4, 0)


def judge_rows(job: PositionFileJob, method: Method, options: RunOptions) -> None:
    job.begin(method)
    if not method.settings.rolls_out:
        _search(job, method, options)
    elif options.checkpoint and (not job.input or _holds_sums(Path(options.checkpoint))):
        subject = job.subject(method.task) | ({} if method.shared_dice else {"shared_dice": False})
        roll_out(job, method, options, subject)
    else:
        roll_out(job, method, options)


def _holds_sums(path: Path) -> bool:
    """Earlier releases kept a file's rollouts in the checkpoint of a single job."""
    if not holds_data(path):
        return False
    with path.open("rb") as file:
        return file.read(len(checkpoint_file.MARK)) == checkpoint_file.MARK


def _search(job: PositionFileJob, method: Method, options: RunOptions) -> None:
    replace(options, checkpoint=None).refuse_unless_rolled_out(method.settings)
    path, threads = options.checkpoint, thread_count(options.threads)
    method = method.as_begun(path) if path else method
    settings, seat, admit = method.settings, cache(method.settings.engine), cache(native_stakes)

    def prepare(given: Given) -> tuple[Request, str | None]:
        """Raises whatever the engine would, while the row can still be named."""
        admit(given.stakes)
        return request_of(settings.task, given), seat(given.position.rules)[1]

    def answer(entries: Sequence[Entry]) -> Arrays:
        requests: list[Request] = [entry.item for entry in entries]
        rows = Rows.of_positions([r.position for r in requests], [r.stakes for r in requests])
        dice = np.array([r.dice for r in requests], np.uint8) if requests[0].dice else None
        included = {i: [m._result() for m in r.included] for i, r in enumerate(requests)}
        engines = [seat(rules)[0] for rules, _ in rows.terms]
        return searched(engines, rows, settings, dice, included, threads)

    def piece(entries: Sequence[Entry]) -> dict[str, Any]:
        return {name: cells.tolist() for name, cells in answer(entries).items() if name != "boards"}

    with ExitStack() as stack:
        kept = stack.enter_context(method.journal(path)) if path else None
        size = 1 if kept else min(max(_ROWS_A_BLOCK[settings.player.depth] * threads, 1), 2048)
        entries = job.entries(prepare)
        while block := list(islice(entries, size)):
            if kept:
                found = kept.named(name_of(block[0].given), partial(piece, block))
                job.write(block, {name: np.array(cells) for name, cells in found.items()})
            else:
                job.write(block, answer(block))
            job.report(block[-1].line)
