"""`nardy moves`."""

from typing import Annotated

import typer

from nardy._analysis.json_forms import listed_moves, moves_form
from nardy._cli.options.common import (
    DiceArgument,
    JsonOption,
    PositionArgument,
    RuleOptions,
)
from nardy._cli.options.groups import with_option_groups
from nardy._cli.output import print_json, print_table
from nardy._cli.positions import load_position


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
    before, roll = given.position, given.roll(dice)
    if json:
        print_json(moves_form(before, roll))
        return
    moves = listed_moves(before, roll)
    if board:
        print(before.diagram(), end="\n\n")
    if not moves:
        print("The game is over.")
        return
    print_table(
        ("#", "move", "next position, the opponent on roll"),
        ((number, move, before.play(move)) for number, move in enumerate(moves, 1)),
        left=(1, 2),
    )
