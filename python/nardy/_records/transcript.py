"""A match as its file tells it, before the rules have been applied."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from nardy._errors import ParseError

Kind = Literal["roll", "double", "take", "drop", "beaver", "wins", "loses"]


class RecordError(ParseError):
    """A fault at one place in a file. `order` says how far the reading had come."""

    def __init__(self, place: str, cause: object, order: int = 0) -> None:
        super().__init__(f"{place}: {cause}")
        self.order = order


class Entry(NamedTuple):
    """One action. `player` is None where the layout does not show whose it is."""

    place: str
    kind: Kind
    player: int | None
    dice: tuple[int, int] | None = None
    play: str | None = None  # None for a play that was not recorded.
    value: int | None = None  # The cube of a double, or the points of a result.
    ends_match: bool = False


@dataclass
class GameTranscript:
    """The actions of one game, and its result lines apart from them."""

    place: str
    number: int
    score: tuple[int, int] | None = None
    entries: list[Entry] = field(default_factory=list)
    results: list[Entry] = field(default_factory=list)
    crawford: bool | None = None


@dataclass
class Transcript:
    """The head of a file, and its games."""

    length: int
    players: tuple[str, str]
    tags: dict[str, str]
    games: list[GameTranscript]
    warnings: list[str] = field(default_factory=list)
