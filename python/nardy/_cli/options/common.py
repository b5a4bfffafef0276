"""Arguments and options that several commands share.

@with_option_groups
def command(position: PositionArgument, dice: DiceArgument = None, *, rules: RuleOptions):
    given = load_position(position, rules)
    roll = given.roll(dice)
"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import typer

from nardy._cli.options.groups import given_options
from nardy._rules.rules import Rules

PositionArgument = Annotated[
    str,
    typer.Argument(
        metavar="POSITION",
        help="'start', points as in '24:13 18 13 vs 24:15', an ID such as an XGID, or an .xgp.",
    ),
]
DiceArgument = Annotated[
    str | None,
    typer.Argument(metavar="DICE", help="65, 6-5 or 6,5. Optional if the position holds a roll."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Write JSON to standard output.")]
EncodingOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Of the text that is read, as cp1251. [default: utf-8]"),
]
ForceOption = Annotated[
    bool, typer.Option("--force", help="Replace a file that holds something else.")
]
ThreadsOption = Annotated[
    int | None, typer.Option("--threads", metavar="N", help="Threads to use. [default: all cores]")
]
DepthOption = Annotated[int, typer.Option(metavar="0-3", help="Rolls to look ahead.")]
WeightsOption = Annotated[
    str | None,
    typer.Option(
        "--weights", metavar="FILE|large|v1", help="A network from 'nardy train', or a shipped one."
    ),
]
LevelOption = Annotated[
    int | None,
    typer.Option(metavar="1-5", help="The opponent, from a beginner to the engine's best."),
]
EffortOption = Annotated[
    str | None,
    typer.Option(metavar="quick|normal|deep", help="How hard to think. [default: normal]"),
]


def count(text: str) -> int:
    """A large number as people write it."""
    if re.fullmatch(r"[0-9]{1,3}(?:[,_]?[0-9]{3}){0,9}|-[0-9]{1,30}", text):
        return int(text.replace(",", ""))
    if power := re.fullmatch(r"([0-9]{1,9})[eE]([0-9]{1,2})", text):
        return int(power[1] + "0" * int(power[2]))
    raise typer.BadParameter(f"write a whole number, as 1000000 or 1e6, not {text!r:.40}")


@dataclass(frozen=True)
class RuleOptions:
    """The fields of Rules that the command line sets. A position or a file may supply the rest."""

    game: Annotated[
        str | None,
        typer.Option(
            metavar="long|backgammon",
            help="Which game. [default: long, unless an ID or a file shows the other]",
        ),
    ] = None
    checkers: Annotated[
        int | None, typer.Option(metavar="N", help="Checkers a side, 1 to 15. [default: 15]")
    ] = None
    block: Annotated[
        str | None,
        typer.Option(
            metavar="ahead|home|never|free",
            help="A six-block needs an opposing checker ahead of it, or one that is home; "
            "or it is never or always allowed. [default: ahead]",
        ),
    ] = None
    block_in_passing: Annotated[
        bool | None,
        typer.Option("--block-in-passing", help="Judge six-blocks only at the end of a turn."),
    ] = None
    second_from_head: Annotated[
        str | None,
        typer.Option(
            metavar="doubles|blocked|any_double",
            help="Which doubles free a second checker from the head. [default: doubles]",
        ),
    ] = None

    @cached_property
    def given(self) -> dict[str, Any]:
        return given_options(self)

    def resolve(self) -> Rules:
        """These options over the defaults."""
        return Rules(**self.given)
