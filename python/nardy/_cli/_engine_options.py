"""The options of the commands that search or roll out."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from importlib import import_module
from logging import CRITICAL, getLogger
from pathlib import Path
from typing import Annotated, Any

import typer

from nardy._cli._options import ThreadsOption, WeightsOption
from nardy._errors import InvalidArgumentError, ParseError, WorkerError
from nardy._stakes import Stakes

_SECONDS_TO_CONNECT = 10

PolicyOption = Annotated[
    str, typer.Option(metavar="network|greedy|random", help="Who plays the trials.")
]


@dataclass(frozen=True)
class EngineOptions:
    """Named as the keywords of `rollout`, `analyse` and `analyse_cube`."""

    depth: Annotated[
        int | None,
        typer.Option(metavar="0-3", help="Rolls to look ahead. [default: 2; in a rollout, 0]"),
    ] = None
    trials: Annotated[int | None, typer.Option(metavar="N", help="Roll out this many games.")] = (
        None
    )
    target_stderr: Annotated[
        float | None,
        typer.Option(metavar="ERROR", help="Roll out until the standard error is this small."),
    ] = None
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the dice of the trials.")] = 0
    variance_reduction: Annotated[
        bool | None,
        typer.Option(
            "--variance-reduction/--no-variance-reduction",
            help="Subtract each roll's luck. [default: on for the network]",
            show_default=False,
        ),
    ] = None
    truncate: Annotated[
        int | None, typer.Option(metavar="TURNS", help="Evaluate each trial after this many turns.")
    ] = None
    weights: WeightsOption = None
    threads: ThreadsOption = None

    def keywords(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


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
                print(f"nardy: waiting for a worker to join {self.scheduler}", file=sys.stderr)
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


@dataclass(frozen=True)
class StakesOptions:
    """They add to the stakes that an ID carries, or to money play with a cube in the middle."""

    cubeful: Annotated[
        bool | None,
        typer.Option(
            "--cubeful/--cubeless",
            help="Whether there is a cube. [default: if an ID or an option below gives stakes]",
            show_default=False,
        ),
    ] = None
    cube: Annotated[int | None, typer.Option(metavar="N", help="The cube's value.")] = None
    owner: Annotated[str | None, typer.Option(metavar="mine|theirs", help="Who owns the cube.")] = (
        None
    )
    match_length: Annotated[
        int | None, typer.Option(metavar="N", help="The points that win the match.")
    ] = None
    score: Annotated[
        str | None, typer.Option(metavar="A-B", help="Points won, the side on roll first.")
    ] = None
    crawford: Annotated[
        bool | None, typer.Option("--crawford", help="This is the Crawford game.")
    ] = None
    jacoby: Annotated[
        bool | None, typer.Option("--jacoby", help="Gammons count only after a double.")
    ] = None
    beavers: Annotated[bool | None, typer.Option("--beavers", help="Beavers are allowed.")] = None

    def resolve(self, carried: Stakes | None) -> Stakes | None:
        given = {name: value for name, value in asdict(self).items() if value is not None}
        cubeful = given.pop("cubeful", bool(given) or carried is not None)
        if not cubeful and given:
            raise InvalidArgumentError(
                f"--cubeless does not go with --{min(given)}".replace("_", "-")
            )
        if self.score is not None:
            given["score"] = _parse_score(self.score)
        stakes = replace(carried or Stakes(), **given) if cubeful else None
        if stakes and self.score is not None and not stakes.match_length:
            raise InvalidArgumentError("--score needs --match-length")
        return stakes


def _parse_score(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,5})\s*[-:,]\s*(\d{1,5})\s*", text)
    if found is None:
        raise ParseError(f"cannot read the score {text!r}: write it as 2-4, the side on roll first")
    return int(found[1]), int(found[2])
