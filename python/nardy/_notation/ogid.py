"""OpenGammon's ID: a character for each checker, on a board numbered from white's start."""

import re
from collections import Counter

from nardy._notation.id_fields import IdFields, number_in, stakes_from_flags
from nardy._rules.rules import BAR
from nardy._rules.stakes import Owner
from nardy._support.errors import ParseError

PATTERN = r"(?:^|(?i:ogid)\s?[=:]\s?)([0-9a-p]{0,15}:[0-9a-p]{0,15}:[NWBD?][0-9]{1,2}[NOTP]\S*)"

_FIELDS = 11


def read(found: re.Match[str]) -> IdFields:
    fields = (found[1].split(":") + [""] * _FIELDS)[:_FIELDS]
    white, black, cube, dice, acted, state, *scores, length, _, checkers = fields
    if not re.fullmatch("[1-6][1-6]|00|", dice):
        raise ParseError(f"the dice must be two digits from 1 to 6, not {dice[:20]!r}")
    if acted not in ("W", "B", ""):
        raise ParseError(f"the colour must be W or B, not {acted[:20]!r}")
    if not (terms := re.fullmatch("([0-9]{0,5})([CL]?)(?:G[0-9]{1,5})?", length)):
        raise ParseError(f"cannot read the match length {length[:20]!r}")
    roll = (int(dice[0]), int(dice[1])) if dice.strip("0") else None
    doubled = cube.endswith("O")
    # The ID names the side that acted last. A doubler is still on roll.
    is_white = (acted == "W") == doubled or (state in ("IW", "") and roll is None and not doubled)

    owners: dict[str, Owner] = {"W": "mine", "B": "theirs"}
    stakes = stakes_from_flags(
        2 ** number_in(cube[1:-1], "the cube's exponent", 0, 15),
        owners.get(cube[0]),
        int(terms[1] or 0),
        (
            number_in(scores[0] or "0", "a score", 0, 99999),
            number_in(scores[1] or "0", "a score", 0, 99999),
        ),
        crawford=terms[2] == "C",
    )
    sides = Counter(BAR - int(c, 36) for c in white), Counter(int(c, 36) for c in black)
    return IdFields(
        sides=sides if is_white else sides[::-1],
        dice=roll,
        stakes=stakes if is_white else stakes.swapped(),
        doubled=doubled,
        player=int(is_white),
        checkers=number_in(checkers or "15", "the number of checkers", 1, 15),
    )
