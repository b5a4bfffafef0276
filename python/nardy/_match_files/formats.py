"""The forms of a match file, told apart by their bytes and never by a name."""

import re

from nardy._match_files import bgf, limits, mat_reader, ogxm, paper, sgf_reader, step_log, xg
from nardy._match_files.limits import MAX_JSON_BYTES, MOST_GAMES, at_most
from nardy._match_files.transcript import Transcript
from nardy._support.errors import ParseError
from nardy._support.files import too_large
from nardy._support.json_input import check_json_size
from nardy._support.text import decode_text

_FORMAT_FIELD = re.compile(r'(?m)^[ {]*"format": "nardy-')
_PASTED_POSITION = re.compile(r"(?i)position[\s-]ID\s?:|XGID=")
_PASTED_SPACES = {"\xa0": " ", "\u2009": " ", "\u202f": " ", "\u200b": ""}
_QUOTED = re.compile('".*"')
_HEAD = 10_000  # A form shows within so many characters.


def read_transcript(
    data: bytes, limit: int = MAX_JSON_BYTES, encoding: str | None = None
) -> Transcript | str:
    """nardy's own JSON stays text, which the core reads.

    `limit` lowers the usual limits on the size, which hold for what is unpacked too.
    """
    if data.startswith(limits.GZIP):
        data = limits.unpacked(data, limit)
    if len(data) > (limit := min(limit, limits.size_limit(data))):
        raise ParseError(too_large(limit))
    for form in (xg, bgf, ogxm):
        if form.claims(data):
            transcript: Transcript = form.read_transcript(data, limit)
            return transcript
    text = decode_text(data, encoding)
    head = text[:_HEAD]
    if not text or text.isspace():
        raise ParseError("this is not a match: the file is empty", code="empty_file")
    # Also with stray text above it, which the reader then points at.
    if (head.lstrip().startswith("{") and '"format"' in text) or _FORMAT_FIELD.search(head):
        check_json_size([data])
        at_most(MOST_GAMES, "games", text.count('"turns"'))
        return text
    if sgf_reader.claims(head):
        return sgf_reader.read_transcript(text)
    for odd, usual in _PASTED_SPACES.items():
        if odd in _QUOTED.sub("", head):  # In a tag alone, it is part of a name.
            text = text.replace(odd, usual)
    head = text[:_HEAD]
    if step_log.claims(head):
        return step_log.read_transcript(text)
    if not mat_reader.has_headings(head):
        if mat_reader.is_one_game(head):
            return mat_reader.read_one_game(text)
        if paper.is_paper(head):
            return paper.read_transcript(text)
        if _PASTED_POSITION.search(head):
            cause = "this is a position, not a match: give it to nardy analyse --input"
            raise ParseError(cause, code="position_for_match")
    elif paper.is_paper_under_title(head):
        return paper.read_transcript(text)
    return mat_reader.read_transcript(text)  # It says best what is missing.
