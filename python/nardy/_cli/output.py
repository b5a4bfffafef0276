"""Tables, JSON and progress bars. Text is printed as it is, never read as markup."""

import json
import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from nardy import _core
from nardy._analysis.json_forms import plain
from nardy._support.files import printable


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, default=plain, allow_nan=False))


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], *, left: Collection[int] = (0,)
) -> None:
    """Columns are aligned right, but for those in `left`. No cell is ever wrapped or cut."""
    alignment = "".join("l" if column in left else "r" for column in range(len(headers)))
    cells = [[printable(str(cell)) for cell in row] for row in (headers, *rows)]
    print(_core.table_text(cells, alignment))


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """Yields `progress(done, total)`, which draws on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def complain(message: str) -> None:
    """If no one reads standard error any more, the work goes on without it."""
    try:
        print(f"nardy: {printable(message)}", file=sys.stderr)
    except BrokenPipeError:
        silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """For a closed pipe, which Python would flush once more at exit, and fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
