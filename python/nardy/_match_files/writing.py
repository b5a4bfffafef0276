"""Saving a match in the form that a file's name asks for."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from nardy._match_files.dates import respelled
from nardy._support.errors import InvalidArgumentError
from nardy._support.files import MAX_TEXT_BYTES, StrPath, atomic_write, json_text

if TYPE_CHECKING:
    from nardy._records.match import Match

Format = Literal["mat", "sgf", "json"]

SUFFIXES: dict[str, Format] = {".mat": "mat", ".txt": "mat", ".sgf": "sgf", ".json": "json"}
_OF_OTHER_FORMATS = (".xg", ".xgp", ".bgf", ".gz", ".zip", ".html", ".csv", ".pdf", ".png", ".svg")


def match_format(path: StrPath) -> Format:
    """A name that says nothing gets .mat, but not one that promises another format."""
    suffix = Path(path).suffix.lower()
    if suffix in _OF_OTHER_FORMATS:
        raise InvalidArgumentError(
            f"a match cannot be written as {suffix}: use {', '.join(SUFFIXES)}"
        )
    return SUFFIXES.get(suffix, "mat")


def match_text(match: Match, form: Format) -> str:
    if form == "json":
        return json_text(match.to_dict())
    if form == "sgf":
        text = match._native.sgf_text(respelled(match.tags.get("EventDate", ""), "-"))
    else:
        text = match.to_mat()
    if len(text.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise InvalidArgumentError(f"the match is too long to be read back as .{form}: write .json")
    return text


def write_match(match: Match, path: StrPath) -> None:
    atomic_write(path, match_text(match, match_format(path)))
