"""The position ID of eXtreme Gammon, which is written from the bottom player's side."""

import re

from nardy._notation.id_fields import (
    IdFields,
    cells_from_sides,
    number_in,
    sides_from_cells,
    stakes_from_flags,
    turned,
)
from nardy._notation.position_text import Sides
from nardy._rules.stakes import USUAL_CUBE_LIMIT, Owner
from nardy._support.errors import ParseError

PATTERN = r"(?i)(?:xgid\s?[=:]\s?|^(?=[-a-p]{26}:))(\S*)"

_LETTERS = "ponmlkjihgfedcba-ABCDEFGHIJKLMNOP"
_EMPTY = _LETTERS.index("-")
_OWNERS: dict[int, Owner | None] = {1: "mine", 0: None, -1: "theirs"}
_SIGNS = {owner: sign for sign, owner in _OWNERS.items()}
_JACOBY, _BEAVERS = 1, 2


def read(found: re.Match[str]) -> IdFields:
    fields = found[1].rstrip(".,;)]").split(":")
    if len(fields) not in (9, 10):  # Early versions had no cube limit.
        raise ParseError(f"it needs 10 fields between colons, and has {len(fields)}")
    board, cube, owner, turn, dice, bottom, top, flags, length = fields[:9]
    if len(board) != 26 or not set(board) <= set(_LETTERS):
        raise ParseError("the board must be 26 characters, each a dash or a letter from A to P")
    if turn not in ("1", "-1"):
        raise ParseError(f"the turn must be 1 or -1, not {turn[:20]!r}")
    if not re.fullmatch("[1-6][1-6]|00|[DBR]", dice):
        raise ParseError(f"the dice must be two digits from 1 to 6, 00 or D, not {dice[:20]!r}")
    limit = 2 ** number_in(fields[9], "the cube limit", 0, 99) if len(fields) == 10 else 0
    value = 2 ** number_in(cube, "the cube's exponent", 0, 15)

    cells = [_LETTERS.index(letter) - _EMPTY for letter in board]
    options = number_in(flags, "the rules field", 0, 3)
    stakes = stakes_from_flags(
        value,
        _OWNERS[number_in(owner, "the cube's owner", -1, 1)],
        number_in(length, "the match length", 0, 99999),
        (number_in(bottom, "a score", 0, 99999), number_in(top, "a score", 0, 99999)),
        crawford=options == 1,
        jacoby=bool(options & _JACOBY),
        beavers=bool(options & _BEAVERS),
        cube_limit=0 if dice.isalpha() and limit <= value else limit,  # The double disproves it.
    )
    at_bottom = turn == "1"
    return IdFields(
        sides=sides_from_cells(cells if at_bottom else turned(cells)),
        dice=(int(dice[0]), int(dice[1])) if dice[0] in "123456" else None,
        stakes=stakes if at_bottom else stakes.swapped(),
        doubled=dice.isalpha(),
        player=1 if at_bottom else 0,
    )


def boards(sides: Sides) -> tuple[str, str]:
    """The first field of an XGID, with the side on roll at the top and at the bottom."""
    cells = cells_from_sides(sides)
    top, bottom = ("".join(_LETTERS[_EMPTY + n] for n in view) for view in (turned(cells), cells))
    return top, bottom


def write(situation: IdFields) -> str:
    stakes = situation.stakes if situation.player else situation.stakes.swapped()
    limit = stakes.cube_limit or max(USUAL_CUBE_LIMIT, 2 * stakes.cube)
    fields = (
        boards(situation.sides)[situation.player],
        stakes.cube.bit_length() - 1,
        _SIGNS[stakes.owner],
        1 if situation.player else -1,
        "D" if situation.doubled else "{}{}".format(*situation.dice or (0, 0)),
        *stakes.score,
        stakes.crawford + _JACOBY * stakes.jacoby + _BEAVERS * stakes.beavers,
        stakes.match_length,
        limit.bit_length() - 1,
    )
    return "XGID=" + ":".join(map(str, fields))
