"""The board line of the FIBS server, which is written for the client that receives it."""

import re
from collections.abc import Sequence
from functools import partial

from nardy._notation.id_fields import (
    IdFields,
    number_in,
    sides_from_cells,
    stakes_from_flags,
    turned,
)
from nardy._rules.rules import BAR
from nardy._rules.stakes import MAX_CUBE, Owner
from nardy._support.errors import ParseError

PATTERN = r"(?is)^board:.*"

_FIELDS = 53
_UNLIMITED = 9999


def read(found: re.Match[str]) -> IdFields:
    return read_fields(found[0].split(":"))


def checkers_a_side(fields: Sequence[str]) -> int:
    """For a line that `read_fields` accepts, from a writer that counts the checkers borne off."""
    number = partial(_number, fields)
    cells = (number(41, -1, 1) * number(index, -15, 15) for index in range(6, 32))
    return sum(count for count in cells if count > 0) + number(45, 0, 15)


def _number(fields: Sequence[str], index: int, low: int, high: int) -> int:
    return number_in(fields[index], f"field {index}", low, high)


def read_fields(fields: Sequence[str]) -> IdFields:
    if len(fields) != _FIELDS:
        raise ParseError(f"it needs {_FIELDS} fields between colons, and has {len(fields)}")

    number = partial(_number, fields)
    colour, direction = number(41, -1, 1), number(42, -1, 1)
    if not colour or not direction:
        raise ParseError("the colour and the direction, fields 41 and 42, must be 1 or -1")
    cells = [colour * number(index, -15, 15) for index in range(6, 32)][::-direction]
    # Servers differ on which end holds whose bar, and some fill in only the bar fields.
    ends = (cells[0], cells[BAR])
    cells[BAR] = max(*ends, 0) or number(47, 0, 15)
    cells[0] = min(*ends, 0) or -number(48, 0, 15)

    length, cube = number(3, 0, _UNLIMITED) % _UNLIMITED, number(37, 1, MAX_CUBE)
    own_access, other_access = number(38, 0, 1), number(39, 0, 1)
    owner: Owner | None = None
    if own_access != other_access:
        owner = "mine" if own_access else "theirs"
    my_turn = number(32, -1, 1) != -colour
    first_die = 33 if my_turn else 35
    dice = (number(first_die, 0, 6), number(first_die + 1, 0, 6))
    just_doubled = bool(number(40, -1, 1))
    stakes = stakes_from_flags(
        cube,
        owner if cube > 1 else None,
        length,
        (number(4, 0, 99999), number(5, 0, 99999)),
        crawford=length > 1 and not (number(51, 0, 99) or number(52, 0, 9999) or just_doubled),
    )
    # Nobody may double while a double waits for its answer.
    waiting = not (own_access or other_access or any(dice) or stakes.crawford or length == 1)
    return IdFields(
        sides=sides_from_cells(cells if my_turn else turned(cells)),
        dice=dice if any(dice) else None,
        stakes=stakes if my_turn else stakes.swapped(),
        doubled=just_doubled or waiting,
        player=1 if my_turn else 0,
    )
