"""Arguments and options that several commands share.

@with_rule_options
def command(position: PositionArgument, dice: DiceArgument = None, *, rules: RuleOptions):
    given = read_position(position, rules.given)
    roll = given.roll(dice)
"""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from nardy._rules import Rules

PositionArgument = Annotated[
    str,
    typer.Argument(
        metavar="POSITION",
        help="'start', points as in '24:13 18 13 vs 24:15', a GNU ID, an XGID or a FIBS board.",
    ),
]
DiceArgument = Annotated[
    str | None,
    typer.Argument(metavar="DICE", help="65, 6-5 or 6,5. Optional if the position holds a roll."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Write JSON to standard output.")]
ThreadsOption = Annotated[
    int | None, typer.Option("--threads", metavar="N", help="Threads to use. [default: all cores]")
]
WeightsOption = Annotated[
    Path | None, typer.Option("--weights", metavar="FILE", help="A network from 'nardy train'.")
]

_RULE_OPTIONS = {
    "game": Annotated[
        str | None,
        typer.Option(metavar="long|backgammon", help="[default: long; backgammon for an ID]"),
    ],
    "checkers": Annotated[
        int | None, typer.Option(metavar="N", help="Checkers a side, 1 to 15. [default: 15]")
    ],
    "block": Annotated[
        str | None,
        typer.Option(
            metavar="ahead|home|never|free", help="When a six-block may be made. [default: ahead]"
        ),
    ],
    "block_in_passing": Annotated[
        bool | None,
        typer.Option("--block-in-passing", help="Judge six-blocks only at the end of a turn."),
    ],
    "second_from_head": Annotated[
        str | None,
        typer.Option(
            metavar="doubles|blocked",
            help="Which first doubles free a second checker from the head. [default: doubles]",
        ),
    ],
}


@dataclass(frozen=True)
class RuleOptions:
    """The fields of Rules that the command line set. A position or a file may supply the rest."""

    given: dict[str, Any]

    def resolve(self) -> Rules:
        """These options over the defaults."""
        return Rules(**self.given)


def with_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Turns the keyword parameter `rules: RuleOptions` into `--game` and the rule options."""

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        values = {name: arguments.pop(name) for name in _RULE_OPTIONS}
        given = {name: value for name, value in values.items() if value is not None}
        command(**arguments, rules=RuleOptions(given))

    signature = inspect.signature(command, eval_str=True)
    parameters = [each for each in signature.parameters.values() if each.name != "rules"]
    parameters += [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in _RULE_OPTIONS.items()
    ]
    vars(wrapper)["__signature__"] = signature.replace(parameters=parameters)
    wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
    return wrapper
