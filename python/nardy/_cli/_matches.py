"""Reading match files for a command."""

import sys
from pathlib import Path

from nardy._cli._options import RuleOptions
from nardy._errors import InvalidArgumentError
from nardy._files import StrPath, printable
from nardy._records import Match
from nardy._records.reading import read_under

_MOST_WARNINGS = 20


def load_match(path: StrPath, rules: RuleOptions) -> Match:
    """The match in a file. What is odd about it goes to standard error."""
    match = read_under(path, rules.given)
    for warning in match.warnings[:_MOST_WARNINGS]:
        complain(f"{path}: {warning}")
    if (more := len(match.warnings) - _MOST_WARNINGS) > 0:
        complain(f"{path}: and {more} more warnings")
    return match


def protect_record(match: Match, source: StrPath, target: StrPath | None, option: str) -> None:
    """Refuses to replace a file that holds plays which the match read from it does not."""
    lossy = any(game.ending == "broken_off" for game in match.games)
    if lossy and target is not None and Path(target).exists() and Path(target).samefile(source):
        raise InvalidArgumentError(
            f"rewriting {printable(str(source))} would lose the plays that cannot be followed: "
            f"name a new file with {option}"
        )


def holds_data(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def complain(message: str) -> None:
    print(f"nardy: {printable(message)}", file=sys.stderr)
