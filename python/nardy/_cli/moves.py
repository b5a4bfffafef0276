"""`nardy moves`."""

from typing import Annotated

import typer

from nardy._cli._input import read_position
from nardy._cli._options import (
    DiceArgument,
    JsonOption,
    PositionArgument,
    RuleOptions,
    with_rule_options,
)
from nardy._cli._output import print_json, print_table
from nardy._move import Move


@with_rule_options
def command(
    position: PositionArgument,
    dice: DiceArgument = None,
    *,
    board: Annotated[bool, typer.Option("--board", help="Draw the board first.")] = False,
    json: JsonOption = False,
    rules: RuleOptions,
) -> None:
    """List the legal moves of a roll."""
    given = read_position(position, rules)
    before, roll = given.position, given.roll(dice)
    moves = sorted(before.legal_moves(roll), key=_rearmost_first)
    if json:
        rows = [{"move": move, "steps": move.steps, "after": before.play(move)} for move in moves]
        print_json({"position": before, "dice": roll, "moves": rows})
        return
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


def _rearmost_first(move: Move) -> list[tuple[int, int]]:
    return sorted((-source, target) for source, target in move.steps)
