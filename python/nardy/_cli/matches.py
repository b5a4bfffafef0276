"""Reading match files for a command."""

from nardy._cli.options.common import RuleOptions
from nardy._cli.options.terms import TermsOptions
from nardy._cli.output import complain
from nardy._match_files.reading import read_under
from nardy._records import Match
from nardy._support.files import StrPath

_MOST_WARNINGS = 20


def load_match(path: StrPath, rules: RuleOptions, terms: TermsOptions) -> Match:
    """The match in a file. What is odd about it goes to standard error."""
    return with_warnings(path, read_under(path, rules.given, terms.resolve()))


def with_warnings(path: StrPath, match: Match) -> Match:
    for warning in match.warnings[:_MOST_WARNINGS]:
        complain(f"{path}: {warning}")
    if (more := len(match.warnings) - _MOST_WARNINGS) > 0:
        complain(f"{path}: and {more} more warnings")
    return match
