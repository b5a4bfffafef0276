"""Reading match files for a command."""

import sys

from nardy._cli._options import RuleOptions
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


def complain(message: str) -> None:
    print(f"nardy: {printable(message)}", file=sys.stderr)
