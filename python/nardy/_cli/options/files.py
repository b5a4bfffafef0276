"""The options of the commands that can work through a file of positions."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, get_args

import typer

from nardy._cli.options.common import PositionArgument
from nardy._support.errors import InvalidArgumentError

OptionalPosition = Annotated[str | None, get_args(PositionArgument)[1]]


@dataclass(frozen=True)
class FileOptions:
    input: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Many positions: one a line, or CSV or JSON Lines with position, dice and label, "
            "or .npy or .npz; - is standard input.",
        ),
    ] = None
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write the results as .csv, .jsonl or .npz."
        ),
    ] = None

    @property
    def given(self) -> bool:
        return self.input is not None or self.output is not None


def required(position: str | None) -> str:
    if position is None:
        raise InvalidArgumentError("give a position, such as 'start', or --input FILE")
    return position
