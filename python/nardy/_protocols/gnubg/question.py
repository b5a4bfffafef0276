"""A FIBS board line with its options, and what it asks."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from nardy import _core
from nardy._board.position import Position
from nardy._networks.player import MAX_DEPTH
from nardy._protocols.settings import Settings
from nardy._rules.stakes import Stakes
from nardy._support.checks import number_in
from nardy._support.errors import InvalidArgumentError, ParseError

_BOARD = re.compile(r"(?i)(board:[^:]*:[^:]*:\S*)(.*)")  # Names may hold spaces.
_TRUTH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_SESSION_OPTIONS = ("jacobyrule", "crawfordrule", "beavers", "resignation")
_EVALUATION_OPTIONS = ("plies", "cubeful", "cubeless", "cube", "prune", "deterministic", "noise")


@dataclass(frozen=True)
class Question:
    """All is seen by the side on roll, which is the one that has doubled or offers to resign."""

    position: Position
    dice: tuple[int, int] | None
    stakes: Stakes
    doubled: bool
    resignation: int
    plies: int
    cubeful: bool


def read_question(text: str, settings: Settings, *, from_gnubg: bool, evaluation: bool) -> Question:
    found = _BOARD.fullmatch(text)
    if found is None:
        raise ParseError("expected a FIBS board line, such as board:You:Opponent:3:0:0:...")
    known = _SESSION_OPTIONS + _EVALUATION_OPTIONS if evaluation else _SESSION_OPTIONS
    options = _options(found[2].lower().split(), known)
    board, dice, native_stakes, doubled, _ = _core.read_fibs_line(found[1], from_gnubg)
    position, stakes = Position._of(board)._under(settings.rules), Stakes._of(native_stakes)
    if position.outcome is not None:
        raise InvalidArgumentError("the game is over")
    if from_gnubg and not doubled:
        # Unless it asks about a double, gnubg writes each score in the other side's field.
        stakes = replace(stakes, score=stakes.score[::-1])
    return Question(
        position,
        dice,
        _under_session_rules(stakes, options, settings),
        doubled,
        resignation=options.get("resignation", 0),
        plies=options.get("plies", 0),
        cubeful=options.get("cube", False),
    )


def _under_session_rules(stakes: Stakes, options: Mapping[str, Any], settings: Settings) -> Stakes:
    if stakes.match_length:
        return replace(stakes, crawford=stakes.crawford and options.get("crawfordrule", True))
    return replace(
        stakes,
        jacoby=options.get("jacobyrule", settings.jacoby),
        beavers=options.get("beavers", settings.beavers),
    )


def _options(words: list[str], known: tuple[str, ...]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    words = ["", *reversed(words)]  # The empty word stands for a value that is missing.
    while len(words) > 1:
        match name := words.pop():
            case _ if name not in known:
                raise ParseError(f"{name[:20]!r} is not an option here: {', '.join(known)}")
            case "cubeful" | "cubeless":
                options["cube"] = name == "cubeful"
            case "prune" | "deterministic":  # nardy always is both.
                if words[-1] in _TRUTH:
                    words.pop()
            case "noise":
                if not re.fullmatch(r"0*\.?0+", words.pop()):
                    raise InvalidArgumentError("noise must be 0: nardy adds none")
            case "plies":
                options[name] = number_in(words.pop(), name, 0, MAX_DEPTH)
            case "resignation":
                options[name] = number_in(words.pop(), name, 0, 3)
            case _:
                options[name] = switch(name, words.pop())
    return options


def switch(name: str, word: str) -> bool:
    if word not in _TRUTH:
        raise ParseError(f"{name} must be on or off, not {word[:20]!r}")
    return _TRUTH[word]
