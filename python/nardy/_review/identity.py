"""Which match a record is, whoever wrote it, however much of it there is, and despite a typo.

A match is known by its rolls and their plays. Two records are of one match if the games that both
hold agree but for a slip now and then. Where they share too few plays to rule out chance, the
players and the date must agree too.
"""

from __future__ import annotations

import base64
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from nardy._board.move import Move
from nardy._records import Match

if TYPE_CHECKING:
    from nardy._review.report import Review

_DATE = re.compile(
    r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})|([0-9]{1,2})\.([0-9]{1,2})\.([0-9]{4})"
)
_WIDTH = 3  # The letters that stand for one roll and its play.
_PLAYS_A_SLIP = 10
_PROOF = 10  # Chance gives two matches so many of the same plays less than once in 10**13.
_PROOF_FOR_A_PAIR = 4

_Play = tuple[tuple[int, int] | None, Move | None, str]


def date_in(*texts: str) -> str | None:
    """The first date in these texts, in ISO form."""
    for found in _DATE.finditer(" ".join(texts)):
        with suppress(ValueError):
            return str(date(*map(int, found.group(1, 2, 3) if found[1] else found.group(6, 5, 4))))
    return None


class _Game(NamedTuple):
    plays: str
    finished: bool

    @classmethod
    def of(cls, turns: list[_Play], ending: str | None) -> Self:
        """Lost turns are left out, as in some records, and so is a play that breaks a game off."""
        if ending == "broken_off" and turns and turns[-1][1] is None:
            turns = turns[:-1]
        texts = (f"{dice}{name}" for dice, move, name in turns if move is None or move.steps)
        sums = (zlib.crc32(text.replace("*", "").encode(errors="replace")) for text in texts)
        letters = (base64.b64encode(each.to_bytes(4)).decode()[:_WIDTH] for each in sums)
        return cls("".join(letters), ending not in (None, "broken_off"))

    @property
    def length(self) -> int:
        return len(self.plays) // _WIDTH

    def runs(self, plays: int, length: int = 1) -> Iterator[str]:
        """The first `plays`, cut into runs of this `length`."""
        starts = range(0, min(plays, self.length) - length + 1, length)
        return (self.plays[_WIDTH * start : _WIDTH * (start + length)] for start in starts)

    def compared(self, other: _Game) -> tuple[int, int]:
        """How many plays agree, and how many do not. A game cannot go on after its end."""
        short, long = sorted((self, other), key=lambda game: game.length)
        # Order is ignored, since a line that is missing shifts the rest.
        shared = Counter(short.runs(short.length)) & Counter(long.runs(short.length + 2))
        return shared.total(), (long if short.finished else short).length - shared.total()


@dataclass(frozen=True)
class Identity:
    """All that is needed of a record, or of its review, to know it again."""

    players: tuple[str, ...]
    date: str | None
    games: dict[int, _Game]  # By their numbers.
    illegal_plays: int

    @classmethod
    def of(cls, record: Match | Review, file_name: str = "") -> Self:
        names: Iterable[str]
        turns: list[list[_Play]]
        if isinstance(record, Match):
            names, numbers = record.players, record.game_numbers
            turns = [[(t.dice, t.move, t.notation) for t in game.turns] for game in record.games]
        else:
            names = (player.name for player in record.players)
            numbers = tuple(game.number or index for index, game in enumerate(record.games, 1))
            turns = [
                [(d.dice, d.played.move, d.played.name) for d in game.decisions if d.dice]
                for game in record.games
            ]
        games = map(_Game.of, turns, [game.ending for game in record.games])
        return cls(
            tuple(sorted(" ".join(name.casefold().split()) for name in names)),
            date_in(record.tags.get("EventDate", ""), file_name),
            dict(zip(numbers, games, strict=True)),
            sum(move is None for game in turns for _, move, _ in game),
        )

    def to_data(self) -> list[Any]:
        return [self.players, self.date, list(self.games.items()), self.illegal_plays]

    @classmethod
    def from_data(cls, data: list[Any]) -> Self:
        players, day, games, illegal_plays = data
        return cls(tuple(players), day, {n: _Game(*game) for n, game in games}, illegal_plays)

    def is_same_match(self, other: Identity) -> bool:
        return self._shift(other) is not None

    def covers(self, other: Identity) -> bool:
        """Whether this is a record of the same match that goes at least as far in each game."""
        shift = self._shift(other)
        return shift is not None and all(
            (own := self.games.get(number - shift)) is not None
            and (own.finished or (not game.finished and own.length >= game.length))
            for number, game in other.games.items()
        )

    def is_better_than(self, other: Identity) -> bool:
        """Of two records of one match: it is fuller, or as full with fewer illegal plays."""
        covers, covered = self.covers(other), other.covers(self)
        if covers != covered:
            return covers
        return self.illegal_plays < other.illegal_plays if covers else self._length > other._length

    @property
    def _length(self) -> int:
        return sum(game.length for game in self.games.values())

    @cached_property
    def _openings(self) -> frozenset[str]:
        """Records of one match share one of these, which rules most others out at once."""
        return frozenset(run for game in self.games.values() for run in game.runs(12, 3))

    def _shift(self, other: Identity) -> int | None:
        """How far the other's game numbers are ahead, or None if it is another match."""
        is_same_day = self.date == other.date or None in (self.date, other.date)
        is_same_pair = self.players == other.players and is_same_day
        if not is_same_pair and self._openings.isdisjoint(other._openings):
            return None
        if not (self.games and other.games):
            return 0
        # A part that was saved alone may number its games from 1.
        shifts = {number - min(self.games) for number in other.games}
        shifts |= {min(other.games) - number for number in self.games}
        for shift in sorted(shifts | {0}, key=abs):
            pairs = ((game, other.games.get(number + shift)) for number, game in self.games.items())
            agreed, slips = _agreement(own.compared(theirs) for own, theirs in pairs if theirs)
            if agreed >= (_PROOF_FOR_A_PAIR if is_same_pair else _PROOF):
                return shift
            if is_same_pair and shift == slips == 0 and min(self.games) == min(other.games):
                return 0
        return None


def _agreement(games: Iterable[tuple[int, int]]) -> tuple[int, int]:
    """The sums of what `compared` gives. Nothing agrees if any game differs by more than slips."""
    all_agreed = all_slips = 0
    for agreed, slips in games:
        if slips > 1 + agreed // _PLAYS_A_SLIP:
            return 0, slips
        all_agreed, all_slips = all_agreed + agreed, all_slips + slips
    return all_agreed, all_slips
