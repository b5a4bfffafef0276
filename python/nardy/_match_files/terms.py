"""What a match was played for, where its file does not say so, or says it wrongly."""

import re
from dataclasses import dataclass

from nardy._match_files.tags import tag
from nardy._match_files.transcript import Transcript
from nardy._records.game import Opening, checked_opening
from nardy._rules.rules import LONG
from nardy._rules.stakes import MAX_POINTS
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError
from nardy._support.text import checked_encoding

_GALAXY_MONEY_LENGTH = 16
_CUBE_TAGS = ("cubelimit", "crawford", "jacoby", "beaver")
# Their games have a cube unless a tag says otherwise.
_CUBE_SITES = re.compile(
    r"(?i)galaxy|studio|heroes|(?:grid|daily|open|extreme) ?gammon|gammon ?site|\bfibs\b"
)


@dataclass(frozen=True, kw_only=True)
class Terms:
    """As `read_match` takes them. None leaves it to the file."""

    cube: bool | None = None
    jacoby: bool | None = None
    length: int | None = None
    opening: Opening | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for name in ("cube", "jacoby"):
            if getattr(self, name) is not None:
                instance(name, getattr(self, name), bool)
        if self.length is not None:
            integer("length", self.length, 0, MAX_POINTS)
        checked_opening(self.opening, LONG)
        checked_encoding(self.encoding)
        if self.jacoby and self.length:
            raise InvalidArgumentError("the Jacoby rule belongs to money play")

    def apply(self, transcript: Transcript) -> None:
        jacoby = self.jacoby
        if self.length is not None:
            transcript.length = self.length
        elif _is_galaxy_money_game(transcript):
            transcript.length, jacoby = 0, jacoby is not False
            transcript.warnings.append(
                "Backgammon Galaxy calls a money game a 16 point match, so this is read as money "
                f"play {'with' if jacoby else 'without'} the Jacoby rule; "
                "--match-length 16 reads it as a match"
            )
        if jacoby is not None:
            _set(transcript, "Jacoby", "On" if jacoby else "Off")
        if self.cube is False or (self.cube and tag(transcript.tags, "cubelimit") == "1"):
            _set(transcript, "CubeLimit", "1024" if self.cube else "1")
        if self.cube is not None:
            transcript.cube_known = True
        elif transcript.cube_known is None or self.jacoby:
            transcript.cube_known = _shows_cube(transcript)
        if self.opening is not None:
            _set(transcript, "Opening", self.opening)
        if self.jacoby and (transcript.length or self.cube is False):
            transcript.warnings.append(
                "the Jacoby rule is left out: it needs money play and a cube"
            )


def _set(transcript: Transcript, name: str, value: str) -> None:
    others = {key: text for key, text in transcript.tags.items() if key.lower() != name.lower()}
    transcript.tags = others | {name: value}


def _shows_cube(transcript: Transcript) -> bool:
    """By a tag or by its site. `Match` sees for itself whether anyone doubles."""
    tags = transcript.tags
    return (
        transcript.length == 1  # The cube would make no difference.
        or any(tag(tags, name) for name in _CUBE_TAGS)
        or _CUBE_SITES.search(tag(tags, "site") or "") is not None
    )


def _is_galaxy_money_game(transcript: Transcript) -> bool:
    site = (tag(transcript.tags, "site") or "").lower().replace(" ", "")
    scores = [game.score for game in transcript.games]
    return (
        "backgammongalaxy" in site
        and transcript.length == _GALAXY_MONEY_LENGTH
        and scores == [(0, 0)]
    )
