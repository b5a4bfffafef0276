"""`nardy moves`."""

from typing import Annotated

import typer

from nardy._cli.options.common import (
    DiceArgument,
    JsonOption,
    PositionArgument,
    RuleOptions,
)
from nardy._cli.options.groups import with_option_groups
from nardy._cli.output import print_json, print_table
from nardy._cli.positions import ask, load_position


@with_option_groups
def command(
    position: PositionArgument,
    dice: DiceArgument = None,
    *,
    board: Annotated[bool, typer.Option("--board", help="Draw the board first.")] = False,
    json: JsonOption = False,
    rules: RuleOptions,
) -> None:
    """List the legal moves of a roll."""
    given = load_position(position, rules)
    result = ask("moves", given.position, dice=given.roll(dice))
    if json:
        print_json(result)
        return
    if board:
        print(given.position.diagram(), end="\n\n")
    if not result["moves"]:
        print("The game is over.")
        return
    print_table(
        ("#", "move", "next position, the opponent on roll"),
        ((number, row["move"], row["after"]) for number, row in enumerate(result["moves"], 1)),
        left=(1, 2),
    )
