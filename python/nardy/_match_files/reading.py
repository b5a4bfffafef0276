"""Reading a match from a file of any form that nardy knows."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nardy import _core
from nardy._match_files import formats, limits
from nardy._match_files.terms import Terms
from nardy._match_files.transcript import Transcript
from nardy._records.game import Opening
from nardy._records.match import Match
from nardy._rules.rules import Rules
from nardy._support.checks import instance
from nardy._support.errors import NardyError, ParseError
from nardy._support.files import StrPath, printable, read_large_json


def read_match(
    path: StrPath,
    *,
    rules: Rules | None = None,
    cube: bool | None = None,
    jacoby: bool | None = None,
    length: int | None = None,
    opening: Opening | None = None,
    encoding: str | None = None,
) -> Match:
    """Read a match of either game: .mat, .xg, .sgf, .gam, .bgf, .ogxm, JSON, or a game on paper.

    An illegal play is kept and flagged. A game that cannot be followed to its end keeps its earlier
    turns and its result. These and whatever else is odd are listed in `Match.warnings`. Each option
    replaces what the file says, or seems to.

    Args:
        rules: The game and its options.
        cube: Whether the cube was in use.
        jacoby: Whether money play had the Jacoby rule.
        length: The points that win the match, or 0 for money.
        opening: As in `Game`.
        encoding: Of a text file that is not UTF-8 and has no byte-order mark, such as "cp1251".

    Raises:
        ParseError: The file cannot be understood. The message names the file, line and cause.
        OSError: The file cannot be opened.
    """
    given = {} if rules is None else instance("rules", rules, Rules).__getstate__()
    terms = Terms(cube=cube, jacoby=jacoby, length=length, opening=opening, encoding=encoding)
    return read_under(path, given, terms)


def read_under(path: StrPath, given: Mapping[str, Any], terms: Terms) -> Match:
    """`given` holds the fields of Rules that the caller has fixed."""
    data = read_record(path)
    try:
        return match_of(formats.read_transcript(data, encoding=terms.encoding), given, terms)
    except NardyError as error:
        raise ParseError(printable(f"{path}: {error}"), code=error.code, **error.values) from None


def read_record(path: StrPath) -> bytes:
    """The bytes of a file, if it is no larger than its form may be."""
    head = b""
    if Path(path).is_file():  # A pipe can be read only once.
        with Path(path).open("rb") as file:
            head = file.read(1000)
    return read_large_json(path, limits.size_limit(head))


def match_of(transcript: Transcript | str, given: Mapping[str, Any], terms: Terms) -> Match:
    """Of another program's file, or of the text of nardy's JSON."""
    fixed = {**vars(terms), "rules": dict(given)}
    if isinstance(transcript, str):
        return Match._of(_core.read_match(transcript, fixed))
    head = {**vars(transcript), "games": None}
    return Match._of(_core.read_transcript(head, map(vars, transcript.games), fixed))
