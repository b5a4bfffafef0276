"""The options that set the cube and the score."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

import typer

from nardy._cli.options.groups import given_options
from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError, ParseError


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
    cube_limit: Annotated[
        int | None,
        typer.Option(metavar="N", help="The cube's highest value; 1 is a match without the cube."),
    ] = None

    def resolve(self, carried: Stakes | None) -> Stakes | None:
        given = given_options(self)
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
