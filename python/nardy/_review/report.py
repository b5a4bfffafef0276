"""The review of a whole match."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from nardy import _core
from nardy._board.position import Position
from nardy._review.decisions import Decision, GameReview, PlayerReview, players_of, value_of
from nardy._review.page import review_page
from nardy._rules.rules import Rules
from nardy._support.checks import integer
from nardy._support.files import StrPath, atomic_write, json_text


@dataclass(frozen=True, kw_only=True)
class Review:
    """Every decision of a match, judged. `str()` gives the summary for a terminal.

    Attributes:
        players: The totals of players 0 and 1.
        games: The games, each with its decisions.
        depth: The depth of the search.
        length: As `Match` gives it, like `rules`, `score`, `winner`, `tags` and `warnings`, and
            the terms that it was judged under: `cube_limit`, `jacoby`, `beavers` and `opening`.
        deep: Whether the decisions that the search found fault with were then rolled out.
        network: The digest of the network that searched.
        fingerprint: The same for two records of one match, whoever wrote them.
    """

    __module__ = "nardy"

    players: tuple[PlayerReview, PlayerReview]
    games: tuple[GameReview, ...] = field(repr=False)
    depth: int
    length: int
    rules: Rules
    score: tuple[int, int]
    winner: int | None
    tags: Mapping[str, str] = field(repr=False, hash=False)
    warnings: tuple[str, ...] = field(repr=False)
    cube_limit: int | None = None
    jacoby: bool = False
    beavers: bool = False
    opening: str | None = None
    deep: bool = False
    network: str | None = field(default=None, repr=False)
    fingerprint: str | None = field(default=None, repr=False)

    @classmethod
    def _of(cls, data: dict[str, Any]) -> Self:
        """From JSON that the core wrote or has checked."""
        games = tuple(map(GameReview._of, data["games"]))
        players = players_of(data, [each for game in games for each in game.decisions])
        rules = Position.parse(f"{data['rules']} start").rules
        return value_of(cls, data, rules=rules, players=players, games=games)

    @property
    def _native(self) -> _core.Review:
        """The core checks the fields, and works out totals and grades for itself."""
        data = vars(self) | {"format": "nardy-review", "version": 1, "rules": str(self.rules)}
        data |= {"tags": dict(self.tags), "players": [{"name": each.name} for each in self.players]}
        data["games"] = [
            vars(game) | {"players": None, "decisions": [each._data() for each in game.decisions]}
            for game in self.games
        ]
        return _core.Review(data)

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """The decisions of all games, in order."""
        return tuple(decision for game in self.games for decision in game.decisions)

    def summary(self, *, mistakes: int = 5) -> str:
        """Each player's totals and worst `mistakes`, as plain text."""
        return self._native.summary(integer("mistakes", mistakes, 0, 10**6))

    def to_dict(self) -> dict[str, Any]:
        """The review as plain data, in the versioned form of its JSON file."""
        return self._native.to_json()

    def to_html(self) -> str:
        """One page that needs no other file and no network."""
        return review_page(self._native, self.depth, self.deep)

    def write(self, path: StrPath) -> None:
        """Save the review, whole or not at all: as JSON if the name ends in .json, else HTML."""
        as_json = Path(path).suffix.lower() == ".json"
        atomic_write(path, json_text(self.to_dict()) if as_json else self.to_html())

    def __str__(self) -> str:
        return self.summary()
