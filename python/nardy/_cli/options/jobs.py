"""The options for a checkpoint and a cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from logging import CRITICAL, getLogger
from pathlib import Path
from typing import Annotated, Any

import typer

from nardy._cli.output import complain
from nardy._support.errors import InvalidArgumentError, WorkerError

_SECONDS_TO_CONNECT = 10


@dataclass(frozen=True)
class JobOptions:
    """Where a rollout runs, and where it keeps its progress."""

    checkpoint: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the progress here, and go on from what is there."),
    ] = None
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Play the trials on this Dask scheduler's workers."),
    ] = None

    @contextmanager
    def keywords(self) -> Iterator[dict[str, Any]]:
        """`executor` and `checkpoint`. The connection lasts as long as the block."""
        if self.scheduler is None:
            yield {"executor": None, "checkpoint": self.checkpoint}
            return
        with _connect(self.scheduler) as client:
            if not client.nthreads():
                complain(f"waiting for a worker to join {self.scheduler}")
            yield {"executor": client, "checkpoint": self.checkpoint}


def _connect(address: str) -> Any:
    try:
        dask: Any = import_module("distributed")
    except ModuleNotFoundError:
        raise InvalidArgumentError(
            "--scheduler needs Dask: install nardy with its 'dask' extra"
        ) from None
    try:
        # A Client that is given a malformed address hangs at exit.
        dask.comm.get_address_host_port(address)
    except (ValueError, NotImplementedError):
        raise InvalidArgumentError(
            f"cannot read the address {address!r}: write it as tcp://host:8786"
        ) from None
    # It logs a lost connection with a traceback, and the job reports that in a line.
    getLogger("distributed").setLevel(CRITICAL)
    getLogger("distributed.client").setLevel(CRITICAL)
    try:
        return dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise WorkerError(f"cannot reach a Dask scheduler at {address}: {error}") from error
