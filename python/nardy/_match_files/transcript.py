"""A match as its file tells it, before the rules have been applied.

The core replays it, and reads these fields in src/play/transcript.cpp.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from nardy._support.errors import ParseError

Kind = Literal["roll", "double", "take", "drop", "beaver", "wins", "loses", "unreadable"]
Sides = tuple[dict[int, int], dict[int, int]]

LONGEST_LINE = 1000  # Keeps the time that reading takes linear in the size of the file.


class RecordError(ParseError):
    """A fault at one place in a file."""

    def __init__(self, place: str, cause: object) -> None:
        super().__init__(f"{place}: {cause}", place=place)


class Entry(NamedTuple):
    """One action. `player` is None where the layout does not show whose it is."""

    place: str
    kind: Kind
    player: int | None
    dice: tuple[int, int] | None = None
    play: str | None = None  # None if it was not recorded. Of an unreadable action, the cause.
    value: int | None = None  # The cube of a double or at a roll, or the points of a result.
    before: Sides | None = None  # The board at a roll, where the file has it.
    after: Sides | None = None  # In place of the play, the board as the next player sees it.
    ends_match: bool = False
    doubtful: bool = False  # A result whose column does not prove whose it is.
    named: bool = False  # A result that says in words whose it is.

    @classmethod
    def edit(cls, place: str) -> Entry:
        return cls(place, "unreadable", None, play="the board or the cube is set by hand")


@dataclass
class GameTranscript:
    """The actions of one game, and its result lines apart from them."""

    place: str
    number: int
    score: tuple[int, int] | None = None
    entries: list[Entry] = field(default_factory=list)
    results: list[Entry] = field(default_factory=list)
    crawford: bool | None = None
    # Of a game that is set up: the first board as its mover sees it.
    board: Sides | None = None
    cube: int = 1
    owner: int | None = None
    starter: int | None = None  # Of a game in which nobody has rolled yet.
    # The place and the board of each position that is set up, by the entries before it.
    setups: dict[int, tuple[str, str]] = field(default_factory=dict)
    vague_result: str | None = None  # The place of a result that does not say who won.

    @property
    def first_seat(self) -> int:
        return (self.entries[0].player if self.entries else self.starter) or 0


@dataclass
class Transcript:
    """The head of a file, and its games."""

    length: int
    players: tuple[str, str]
    tags: dict[str, str]
    games: list[GameTranscript]
    warnings: list[str] = field(default_factory=list)
    # The variation to try first, where no tag names one. None if the format holds only backgammon.
    likeliest: str | None = None
    is_mat: bool = False  # Its tags may then set games up, or break them off.


def on_or_off(**switches: object) -> dict[str, str]:
    """Tags such as Crawford and Jacoby."""
    return {name: "On" if on else "Off" for name, on in switches.items()}
