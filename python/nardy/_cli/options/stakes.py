"""The options that set the cube and the score."""

from dataclasses import dataclass
from typing import Annotated

import typer

from nardy._cli.options.groups import given_options
from nardy._rules.stakes import Stakes, with_options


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
        str | None,
        typer.Option(
            metavar="A-B", help="Points won, or needed as in 3a-5a; the side on roll first."
        ),
    ] = None
    crawford: Annotated[
        bool | None, typer.Option("--crawford", help="This is the Crawford game.")
    ] = None
    jacoby: Annotated[
        bool | None, typer.Option("--jacoby", help="Gammons count only after a double.")
    ] = None
    beavers: Annotated[bool | None, typer.Option("--beavers", help="Beavers are allowed.")] = None
    cube_limit: Annotated[
        int | None,
        typer.Option(metavar="N", help="The cube's highest value; 1 is a match without the cube."),
    ] = None

    def resolve(self, carried: Stakes | None) -> Stakes | None:
        return with_options(carried, given_options(self))
