"""Reading a match from a file of any form that nardy knows."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from nardy._board.position import Position
from nardy._match_files import json_reader, mat_reader, tags
from nardy._match_files.replay import Replayed, replay
from nardy._match_files.transcript import RecordError, Transcript
from nardy._records.match import Match
from nardy._rules.rules import Rules
from nardy._support.checks import instance
from nardy._support.errors import NardyError, ParseError
from nardy._support.files import StrPath, printable, read_text

_FEW_TURNS = 8
_FORMAT_FIELD = re.compile(r'\n[ {]*"format": "nardy-')


def read_match(path: StrPath, *, rules: Rules | None = None) -> Match:
    """Read a Jellyfish .mat file of either game, or a match that nardy saved as JSON.

    The game and its options come from the file, unless `rules` names them. An illegal play is
    kept and flagged. A game that cannot be followed to its end keeps its earlier turns and its
    result. These and whatever else is odd are listed in `Match.warnings`.

    Raises:
        ParseError: The file cannot be understood. The message names the file, line and cause.
        OSError: The file cannot be opened.
    """
    return read_under(path, {} if rules is None else instance("rules", rules, Rules).__getstate__())


def read_under(path: StrPath, given: Mapping[str, Any]) -> Match:
    """`given` holds the fields of Rules that the caller has fixed."""
    text = read_text(path)
    try:
        return parse_match(text, given)
    except NardyError as error:
        raise ParseError(printable(f"{path}: {error}")) from None


def parse_match(text: str, given: Mapping[str, Any]) -> Match:
    transcript = (json_reader if _is_json(text) else mat_reader).read_transcript(text)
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


def _is_json(text: str) -> bool:
    """Also with stray text above it, which the JSON reader then points at."""
    begins_as_json = text.lstrip().startswith("{") and '"format"' in text
    return begins_as_json or _FORMAT_FIELD.search(text) is not None


def _starts(transcript: Transcript, given: Mapping[str, Any]) -> list[Position]:
    starts = tags.likely_starts(transcript.tags)
    if not given:
        return starts
    long_only = given.keys() - {"game", "checkers"}
    game = given.get("game", "long" if long_only else starts[0].rules.game)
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
