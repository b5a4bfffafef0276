"""Positions as text: `long block=home 24:13 18 13 vs 24:15`."""

import re
from collections.abc import Mapping
from dataclasses import fields
from functools import lru_cache
from operator import getitem
from typing import Any, NamedTuple, get_args

from nardy._notation.plays import point_name
from nardy._notation.position_id import POSITION_ID, decode_id
from nardy._rules.rules import (
    BACKGAMMON,
    BAR,
    LONG,
    MAX_CHECKERS,
    NAMED_STARTS,
    OFF,
    GameName,
    Rules,
)
from nardy._support.errors import InvalidArgumentError, ParseError

XGID_BODY = re.compile(r"[-A-Pa-p]{26}:\S*")

LONGEST_TEXT = 1000
_WORD = re.compile(r"[^\s,]+")
_STACK = re.compile(r"(bar|off|[0-9]{1,2})(?::([0-9]{1,3}))?")
_NAMED_POINTS = {"bar": BAR, "off": OFF}
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_USUAL_RULES = {rules.game: rules for rules in (LONG, BACKGAMMON)}  # Slow to make anew.
_OPTIONS = tuple(field.name for field in fields(Rules)[1:])

Checkers = dict[int, int]
Sides = tuple[Checkers, Checkers]  # The side on roll first.


class Setup(NamedTuple):
    """What a text says, before the rules have judged it. No sides means the start."""

    rules: Rules
    sides: Sides | None


def tidy(text: str) -> str:
    """Without what copying from a file or a page leaves at the ends."""
    return text.lstrip("\ufeff").strip()


def read_setup(text: str, given: Mapping[str, Any]) -> Setup:
    """`given` holds the fields of Rules that the caller has fixed. The text may add others."""
    text = tidy(text)
    if len(text) > LONGEST_TEXT:
        raise ParseError(f"the position is longer than {LONGEST_TEXT:,} characters")
    words = list(_WORD.finditer(text))
    options = dict(given)
    while words and (option := _option(words[0])):
        name, value = option
        if options.setdefault(name, value) != value:
            raise _error(words[0], f"it contradicts {name}={options[name]!r}")
        del words[0]

    sides = None
    if len(words) == 1 and POSITION_ID.fullmatch(words[0][0]):
        options.setdefault("game", "backgammon")
        sides = decode_id(words[0][0])
    elif (named := " ".join(word[0].lower() for word in words)) in NAMED_STARTS:
        game, side = NAMED_STARTS[named]
        options.setdefault("checkers", sum(side.values()))
        if options.setdefault("game", game) != game:
            raise _error(words[0], f"it is a start of {game}")
        sides = side, side
    elif named != "start":
        sides = _sides(text, words)
    usual = _USUAL_RULES.get(options.get("game", LONG.game)) if options.keys() <= {"game"} else None
    return Setup(usual or Rules(**options), sides)


# The words for each count on each point, from the bar down.
_STACKS = [
    ["", f"{name} ", *(f"{name}:{count} " for count in range(2, MAX_CHECKERS + 1))]
    for name in map(point_name, range(BAR, OFF, -1))
]


@lru_cache(maxsize=4)  # The moves of a roll mostly leave the opponent as it is.
def format_side(counts: bytes) -> str:
    return "".join(map(getitem, _STACKS, counts[BAR:OFF:-1]))[:-1] or f"off:{counts[OFF]}"


def _error(word: re.Match[str], problem: str) -> ParseError:
    return ParseError(
        f"cannot read {word[0][:40]!r} at column {word.start() + 1} of the position: {problem}"
    )


def _option(word: re.Match[str]) -> tuple[str, object] | None:
    name, equals, text = word[0].lower().replace("-", "_").partition("=")
    if not equals:
        return ("game", name) if name in get_args(GameName) else None
    if name not in _OPTIONS:
        raise _error(word, f"the options are {', '.join(_OPTIONS)}")
    value: Any = text
    if name == "block_in_passing":
        value = _TRUTH.get(text, text)
    elif re.fullmatch(r"[0-9]{1,3}", text):
        value = int(text)
    try:
        Rules(**{name: value})
    except InvalidArgumentError as error:
        raise _error(word, str(error)) from None
    return name, value


def _sides(text: str, words: list[re.Match[str]]) -> Sides:
    sides: list[Checkers] = [{}]
    for word in words:
        if word[0].lower() in ("vs", "vs."):
            sides.append({})
            continue
        stack = _STACK.fullmatch(word[0].lower())
        if stack is None:
            raise _error(word, "expected a point such as 18, 24:13, bar or off:3, or 'vs'")
        point = _NAMED_POINTS[stack[1]] if stack[1] in _NAMED_POINTS else int(stack[1])
        if point > BAR:
            raise _error(word, f"there is no point {point}")
        if point in sides[-1]:
            raise _error(word, "a point is named once, with its count after a colon, as in 18:2")
        sides[-1][point] = int(stack[2] or 1)
    if len(sides) != 2 or not all(sides):
        raise ParseError(
            f"cannot read the position {text[:80]!r}: expected two sides with 'vs' between them, "
            "as in '24:13 18 13 vs 24:15'; an empty side is written 'off:15'"
        )
    return sides[0], sides[1]
