"""What one game on paper and a site's log of one have in common: their words and their head."""

import re
from unicodedata import normalize

from nardy._match_files.dates import DATE, respelled
from nardy._match_files.limits import at_most
from nardy._match_files.tags import TAG, tag
from nardy._match_files.transcript import LONGEST_LINE, GameTranscript, Transcript

OFF = r"(?:off|out|выбр\w*|выб|выкид\w*|выкин\w*|снят\w*|вых\w*|в)\b\.?"
WHITE = r"white|light|бел(?:ы|ой|ая)\w*|светл(?:ы|ой|ая)\w*"
BLACK = r"black|dark|(?:ч[её]рн|т[её]мн)(?:ы|ой|ая)\w*"

_MOST_CHARACTERS = 200_000
_LONGEST_TITLE = 200
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\u2192", "-"))
_ARROW = re.compile(r"[-=]{1,2}>")
_NAME = r"[^\W\d_][^,;:()\d]*?"
_COLOURED = re.compile(
    rf"(?i)\b(?:({WHITE})|{BLACK}) ?: ?(.+?)(?=\s*(?:[,;\t]|  |$|(?:{BLACK}) ?:))"
)
_LISTED = re.compile(r"(?i)(?:players|игроки) ?: ?(.+?)(?:[,;\t] ?| (?:-|vs?\.?|and|и) )([^,;]+).*")
_PAIRED = re.compile(rf"(?i)(?:.*[:,] ?)?({_NAME}) +(?:-|vs?\.?|против) +({_NAME}) ?(?:[,;(].*)?")


def plain(text: str) -> str:
    """With one sign for every dash and arrow."""
    at_most(_MOST_CHARACTERS, "characters for its one game", len(text))
    return _ARROW.sub("-", normalize("NFC", text).translate(_DASHES))


def head_of(lines: list[str]) -> tuple[tuple[str, str], dict[str, str]]:
    """The players and the tags, from the lines above the first turn."""
    names, tags = ("White", "Black"), {}
    seats: dict[int, str] = {}
    for line in (line.strip() for line in lines if len(line) <= LONGEST_LINE):
        if found := TAG.fullmatch(line):
            tags[found[1].strip()] = found[2]
            continue
        line = line[:_LONGEST_TITLE]
        if found := DATE.search(line):
            tags.setdefault("EventDate", respelled(found[0], "."))
            line = (line[: found.start()] + "," + line[found.end() :]).strip(" ,")
        if coloured := _COLOURED.findall(line):
            seats |= {int(not white): name for white, name in coloured}
        elif found := _LISTED.fullmatch(line) or _PAIRED.fullmatch(line):
            names = found[1].strip(), found[2].strip()  # The last, as a title may look the same.
    first, second = (tag(tags, f"player {n + 1}") or seats.get(n, names[n]) for n in (0, 1))
    return (first, second), tags


def transcript_of(game: GameTranscript, head: list[str], warnings: list[str]) -> Transcript:
    """A game for points, with no cube unless someone doubles or a tag names one."""
    players, tags = head_of(head)
    if not any(tag(tags, name) for name in ("cubelimit", "jacoby", "beaver")):
        doubles = any(entry.kind == "double" for entry in game.entries)
        tags |= {"Jacoby": "Off"} if doubles else {"CubeLimit": "1"}
    return Transcript(0, players, tags, [game], warnings, likeliest="Long Nardy")
