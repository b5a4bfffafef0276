"""What to add to an error or a stop, from the words of the command line."""

import os
from collections.abc import Sequence

from nardy._board.reading import is_dice
from nardy._support.errors import ParseError

_TAKE_A_POSITION = ("analyse", "analyze", "check", "cube", "evaluate", "moves", "rollout")


def can_resume(arguments: Sequence[str]) -> bool:
    return "train" in arguments[:1] or any(word.startswith("--checkpoint") for word in arguments)


def hint(error: Exception, arguments: Sequence[str]) -> str:
    command, position, third, fourth, *_ = *arguments, "", "", "", ""
    if command in (*_TAKE_A_POSITION, "convert") and "vs" in arguments:
        return "; put the whole position in quotation marks"
    if command == "convert" and third and "-" not in (position[:1], third[0]):
        return "; the output's name goes after -o"
    if command not in _TAKE_A_POSITION:
        return ""
    if command in ("cube", "evaluate", "rollout") and position[:2] != "--" and is_dice(third):
        return f"; {command} starts before the roll, and analyse takes the dice"
    if len(third) == 1 and is_dice(third + fourth):
        return f"; write the dice as one word, {third}{fourth}"
    if isinstance(error, ParseError) and os.path.isfile(position):  # noqa: PTH113
        return "; a file of positions goes after --input, and a match goes to nardy review"
    if command == "check" and "/" in third and "dice" in str(error):
        return "; give the dice before the play"
    return ""
