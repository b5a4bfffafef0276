"""Reading a match from a file of any form that nardy knows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from nardy._checks import instance
from nardy._errors import NardyError, ParseError
from nardy._files import StrPath, printable, read_text
from nardy._position import Position
from nardy._records import json_reader, mat_reader, tags
from nardy._records.match import Match
from nardy._records.replay import replay
from nardy._records.transcript import RecordError, Transcript
from nardy._rules import Rules

_MOSTLY_ILLEGAL = 0.5
_FEW_TURNS = 8


def read_match(path: StrPath, *, rules: Rules | None = None) -> Match:
    """Read a Jellyfish .mat file of either game, or a match that nardy saved as JSON.

    The game and its options come from the file, unless `rules` names them. An illegal play is
    kept and flagged, and whatever else is odd is listed in `Match.warnings`.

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
    reader = json_reader if text.lstrip().startswith("{") and '"format"' in text else mat_reader
    transcript = reader.read_transcript(text)
    best: tuple[int, Match] | None = None
    errors = []
    for start in _starts(transcript, given):
        try:
            match = replay(transcript, start)
            illegal = _count_illegal(match)
        except RecordError as error:
            errors.append(error)
            continue
        if not illegal:
            return match
        if best is None or illegal < best[0]:
            best = illegal, match
    if best is None:
        raise max(errors, key=lambda error: error.order)
    return best[1]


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


def _count_illegal(match: Match) -> int:
    turns = [turn for game in match.games for turn in game.turns]
    illegal = sum(turn.illegal is not None for turn in turns)
    if len(turns) > _FEW_TURNS and illegal > _MOSTLY_ILLEGAL * len(turns):
        cause = f"{illegal} of its {len(turns)} plays are illegal, so it must be another game"
        raise RecordError("the record", cause)
    return illegal
