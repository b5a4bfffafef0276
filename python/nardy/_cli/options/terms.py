"""The options that say what a recorded match was played for."""

from dataclasses import dataclass
from typing import Annotated, cast

import typer

from nardy._cli.options.common import EncodingOption
from nardy._match_files.terms import Terms
from nardy._records.game import Opening
from nardy._support.errors import InvalidArgumentError


@dataclass(frozen=True)
class TermsOptions:
    """They replace what a file says, or seems to."""

    cube: Annotated[
        bool | None,
        typer.Option("--cube/--no-cube", help="Whether the cube was in use.", show_default=False),
    ] = None
    jacoby: Annotated[
        bool | None,
        typer.Option(
            "--jacoby/--no-jacoby", help="Whether the Jacoby rule held.", show_default=False
        ),
    ] = None
    money: Annotated[
        bool, typer.Option("--money", help="It was played for points, not as a match.")
    ] = False
    match_length: Annotated[int | None, typer.Option(metavar="N", help="It was a match to N.")] = (
        None
    )
    opening: Annotated[
        str | None,
        typer.Option(metavar="reroll|both_dice", help="Whether the starter rolled again."),
    ] = None
    encoding: EncodingOption = None

    def resolve(self) -> Terms:
        if self.money and self.match_length:
            raise InvalidArgumentError("--money contradicts --match-length")
        length = 0 if self.money else self.match_length
        opening = cast(Opening | None, self.opening)
        return Terms(
            cube=self.cube,
            jacoby=self.jacoby,
            length=length,
            opening=opening,
            encoding=self.encoding,
        )
