"""The options of the commands that can work through a file of positions."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from nardy._cli.options.common import EncodingOption, ForceOption, PositionArgument, RuleOptions
from nardy._cli.options.groups import given_options
from nardy._cli.options.jobs import JobOptions
from nardy._cli.options.stakes import StakesOptions
from nardy._cli.output import complain, progress_bar
from nardy._rollouts.run import Run
from nardy._rollouts.settings import Settings
from nardy._support.errors import InvalidArgumentError

_SOME_BAD_ROWS = 1

OptionalPosition = Annotated[str | None, get_args(PositionArgument)[1]]


@dataclass(frozen=True)
class FileOptions:
    input: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Many positions: one a line, or CSV, JSON Lines or Parquet with position, dice "
            "and label, or .npy or .npz with --game; - is standard input.",
        ),
    ] = None
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write .csv, .jsonl, .parquet or .npz."
        ),
    ] = None
    encoding: EncodingOption = None
    force: ForceOption = False

    @property
    def given(self) -> bool:
        return self.input is not None or self.output is not None

    def judge(
        self,
        position: str | None,
        settings: Settings,
        rules: RuleOptions,
        stakes: StakesOptions,
        job: JobOptions,
        threads: int | None,
        *,
        as_json: bool,
        **more: Any,
    ) -> None:
        """Works through the input, and exits with 1 after bad rows. `more` is for Defaults."""
        from nardy._position_files.job import PositionFileJob  # Few runs need these.
        from nardy._position_files.meaning import Defaults

        if self.input is not None and position is not None:
            raise InvalidArgumentError("give a position or --input, not both")
        options = given_options(stakes)
        with (
            progress_bar("working") as progress,
            PositionFileJob(
                self.input or required(position),
                self.output,
                Defaults(rules=rules.given, stakes=stakes.resolve, stakes_options=options, **more),
                checkpoint=job.checkpoint,
                encoding=self.encoding,
                force=self.force,
                as_json=as_json,
                complain=complain,
                progress=progress,
            ) as rows,
            job.keywords() as keywords,
        ):
            rows.judge(Run(settings, keywords | {"threads": threads}, keeps_searches=True))
        if rows.bad_rows:
            raise typer.Exit(_SOME_BAD_ROWS)


def required(position: str | None) -> str:
    if position is None:
        raise InvalidArgumentError("give a position, such as 'start', or --input FILE")
    return position
