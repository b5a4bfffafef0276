"""A real `dask scheduler` and one-thread workers, as processes on the loopback interface."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

LOOPBACK_ONLY = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster(NamedTuple):
    address: str
    client: Any
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


@contextmanager
def process(*arguments, **options):
    """Runs a Python module, and kills it at the end of the block."""
    with subprocess.Popen([sys.executable, "-m", *map(str, arguments)], **options) as child:
        try:
            yield child
        finally:
            child.kill()


@contextmanager
def cluster(workers):
    from distributed import Client

    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        file = str(Path(folder, "scheduler.json"))

        def start(*arguments):
            words = ["dask", *arguments, *LOOPBACK_ONLY, "--scheduler-file", file]
            return stack.enter_context(process(*words, stderr=subprocess.DEVNULL, cwd=folder))

        scheduler = start("scheduler", "--port", 0)
        options = ["--nthreads", 1, "--no-nanny", "--local-directory", folder]
        started = [start("worker", *options) for _ in range(workers)]
        client = stack.enter_context(Client(scheduler_file=file, timeout=60, set_as_default=False))
        client.wait_for_workers(workers, timeout=60)
        yield Cluster(client.scheduler.address, client, scheduler, started)
