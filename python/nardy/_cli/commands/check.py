"""`nardy check`."""

from typing import Annotated

import typer

from nardy._board.reading import is_dice
from nardy._cli.options.common import JsonOption, PositionArgument, RuleOptions
from nardy._cli.options.groups import with_option_groups
from nardy._cli.output import print_json
from nardy._cli.positions import ask, load_position
from nardy._support.errors import InvalidArgumentError

_ILLEGAL = 1


@with_option_groups
def command(
    position: PositionArgument,
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="[DICE] PLAY",
            help="The roll, unless the position holds one, and a play such as '24/18 13/11'.",
        ),
    ],
    *,
    json: JsonOption = False,
    rules: RuleOptions,
) -> None:
    """Say whether a play is legal, and if not, why.

    The exit status is 0 for a legal play and 1 for an illegal one.
    """
    given = load_position(position, rules)
    # 6-5 is a roll or a step. Alone, after a position that holds a roll, it is the step.
    if given.dice is None or (len(words) > 1 and is_dice(words[0])):
        roll, words = given.roll(words[0]), words[1:]
    else:
        roll = given.dice
    if not words:
        raise InvalidArgumentError("give the play after the dice; a lost turn is 'no move'")
    result = ask("check", given.position, dice=roll, move=" ".join(words))
    if json:
        print_json(result)
    elif result["legal"]:
        print("legal: {move}\nnext position: {after}".format(**result))
    else:
        print("illegal ({reason}): {message}".format(**result))
    if not result["legal"]:
        raise typer.Exit(_ILLEGAL)
