"""Reading a match from a file of any form that nardy knows."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nardy._board.position import Position
from nardy._match_files import formats, limits, tags
from nardy._match_files.replay import Replayed, replay
from nardy._match_files.terms import Terms
from nardy._match_files.transcript import RecordError, Transcript
from nardy._records.game import Opening
from nardy._records.match import Match
from nardy._rules.rules import Rules
from nardy._support.checks import instance
from nardy._support.errors import NardyError, ParseError
from nardy._support.files import StrPath, printable, read_large_json

_FEW_TURNS = 8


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


def read_under(path: StrPath, given: Mapping[str, Any], terms: Terms | None = None) -> Match:
    """`given` holds the fields of Rules that the caller has fixed."""
    data = read_record(path)
    try:
        return match_of(
            formats.read_transcript(data, encoding=terms.encoding if terms else None), given, terms
        )
    except NardyError as error:
        raise ParseError(printable(f"{path}: {error}"), code=error.code, **error.values) from None


def read_record(path: StrPath) -> bytes:
    """The bytes of a file, if it is no larger than its form may be."""
    head = b""
    if Path(path).is_file():  # A pipe can be read only once.
        with Path(path).open("rb") as file:
            head = file.read(1000)
    return read_large_json(path, limits.size_limit(head))


def match_of(
    transcript: Transcript | str | dict[str, Any],
    given: Mapping[str, Any],
    terms: Terms | None = None,
) -> Match:
    """Of another program's file, or of the text or the data of nardy's JSON."""
    terms = terms or Terms()
    if not isinstance(transcript, Transcript):
        return Match._read(transcript, {**vars(terms), "rules": dict(given)})
    terms.apply(transcript)
    best: Replayed | None = None
    errors = []
    for start in _starts(transcript, given):
        try:
            replayed = _plausible(replay(transcript, start))
        except RecordError as error:
            errors.append(error)
            continue
        if best is None or _fits_better(replayed, best):
            best = replayed
        if not best.faults:
            break
    if best is None:
        raise max(errors, key=lambda error: error.order)
    # A wrong game breaks off early, and so never meets the fault that the right one found.
    if best.first_break and (later := [e for e in errors if e.order > 2 * best.legal + _FEW_TURNS]):
        raise later[0]
    return best.match


def _starts(transcript: Transcript, given: Mapping[str, Any]) -> list[Position]:
    starts = tags.likely_starts(transcript.tags, transcript.likeliest)
    if not given:
        return starts
    has_options = given.keys() - {"game", "checkers"}  # Those imply the game that they belong to.
    game = Rules(**given).game if has_options or "game" in given else starts[0].rules.game
    fitting = [start for start in starts if start.rules.game == game]
    if fitting and given.get("checkers") in (None, fitting[0].rules.checkers):
        return [fitting[0]._under(given)]
    inherited = fitting[0].rules.__getstate__() if fitting else {}
    return [Position.start(Rules(**{**inherited, **given, "game": game}))]


def _plausible(replayed: Replayed) -> Replayed:
    """Refuses a reading with more faults than legal plays: the record must be of another game."""
    _, legal, faults, first_break = replayed
    if faults > legal and first_break is not None:
        raise first_break
    if faults > legal and faults + legal > _FEW_TURNS:
        cause = f"{faults} of its {faults + legal} plays are illegal, so it must be another game"
        raise RecordError("the record", cause)
    return replayed


def _fits_better(other: Replayed, likelier: Replayed) -> bool:
    """A slip of the pen may pass in another game for a turn or two, which is not enough."""
    fewer_faults = other.faults < likelier.faults and other.legal >= likelier.legal
    return fewer_faults or other.legal > 2 * likelier.legal
