"""Reading a command's position."""

from pathlib import Path

from nardy._board.reading import Given, read_position
from nardy._cli.options.common import RuleOptions
from nardy._cli.output import complain
from nardy._support.files import MAX_TEXT_BYTES, read_bytes


def load_position(text: str, rules: RuleOptions) -> Given:
    """From its text, or from the name of an .xgp file. A doubt about it goes to standard error."""
    given = read_position(text_of(text), rules.given)
    if given.warning:
        complain(f"warning: {given.warning}")
    return given


def text_of(argument: str) -> str:
    if not argument.lower().endswith(".xgp"):
        return argument
    from nardy._match_files import xg  # Few runs need it.

    return xg.read_situation(read_bytes(Path(argument), MAX_TEXT_BYTES)).xgid
