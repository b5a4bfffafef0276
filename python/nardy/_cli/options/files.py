"""The options of the commands that can work through a file of positions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from nardy._cli.options.common import EncodingOption, ForceOption, PositionArgument, RuleOptions
from nardy._cli.options.groups import given_options
from nardy._cli.options.jobs import JobOptions
from nardy._cli.options.stakes import StakesOptions
from nardy._cli.output import complain, progress_bar
from nardy._rollouts.run import RunOptions
from nardy._support.errors import InvalidArgumentError

if TYPE_CHECKING:
    from nardy._position_files.job import PositionFileJob

_SOME_BAD_ROWS = 1

OptionalPosition = Annotated[str | None, get_args(PositionArgument)[1]]


@dataclass(frozen=True)
class FileOptions:
    input: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Many positions: one a line, or CSV or JSON Lines with position, dice and label, "
            "or .npy or .npz with --game; - is standard input.",
        ),
    ] = None
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write the results as .csv, .jsonl or .npz."
        ),
    ] = None
    encoding: EncodingOption = None
    force: ForceOption = False

    @property
    def given(self) -> bool:
        return self.input is not None or self.output is not None


def required(position: str | None) -> str:
    if position is None:
        raise InvalidArgumentError("give a position, such as 'start', or --input FILE")
    return position


@contextmanager
def file_job(
    files: FileOptions,
    position: str | None,
    rules: RuleOptions,
    stakes: StakesOptions,
    job: JobOptions,
    threads: int | None,
    *,
    as_json: bool,
    **defaults: Any,
) -> Iterator[tuple["PositionFileJob", RunOptions]]:
    """After bad rows, leaving the block exits with 1."""
    from nardy._position_files.job import PositionFileJob  # Few runs need it.
    from nardy._position_files.meaning import Defaults

    if files.input is not None and position is not None:
        raise InvalidArgumentError("give a position or --input, not both")
    with (
        progress_bar("working") as progress,
        PositionFileJob(
            files.input or required(position),
            files.output,
            Defaults(
                rules=rules.given,
                stakes=stakes.resolve,
                stakes_options=given_options(stakes),
                **defaults,
            ),
            checkpoint=job.checkpoint,
            encoding=files.encoding,
            force=files.force,
            as_json=as_json,
            complain=complain,
            progress=progress,
        ) as opened,
        job.keywords() as keywords,
    ):
        yield opened, RunOptions(threads, **keywords)
    if opened.bad_rows:
        raise typer.Exit(_SOME_BAD_ROWS)
