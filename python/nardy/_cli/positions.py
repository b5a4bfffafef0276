"""Reading a command's position, and asking the core about it."""

from pathlib import Path
from typing import Any

from nardy._board.position import Position
from nardy._board.reading import Given, read_position
from nardy._cli.options.common import RuleOptions
from nardy._protocols.command import command
from nardy._support.errors import error_of
from nardy._support.files import MAX_TEXT_BYTES, read_bytes


def load_position(text: str, rules: RuleOptions) -> Given:
    """From its text, or from the name of an .xgp file."""
    return read_position(text_of(text), rules.given)


def ask(name: str, position: Position, **fields: object) -> dict[str, Any]:
    """The result of one of the core's commands."""
    reply = command({"command": name, "position": str(position), **fields})
    if "error" in reply:
        raise error_of(reply["error"])
    return dict(reply["result"])


def text_of(argument: str) -> str:
    if not argument.lower().endswith(".xgp"):
        return argument
    from nardy._match_files import xg  # Few runs need it.

    return xg.read_situation(read_bytes(Path(argument), MAX_TEXT_BYTES)).xgid
