"""A match, or a session of money games."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from nardy import _core
from nardy._board.position import Position
from nardy._match_files import writing
from nardy._records.game import Game, Opening, dice_key, first_position
from nardy._rules.rules import Rules
from nardy._rules.stakes import MAX_CUBE, Stakes
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError
from nardy._support.files import StrPath


class Match:
    """A series of games between players 0 and 1 that keeps the score and the Crawford rule.

    Args:
        length: The points that win the match, or 0 for a money session.
        players: The two names.
        rules: The game and its options; long nardy by default.
        opening: The opening rule of every game, as for `Game`.
        crawford: Whether the match has a Crawford game.
        jacoby: For money, gammons count only once the cube has been turned.
        beavers: For money, beavers and raccoons are allowed.
        cube_limit: The highest value that the cube may take. 1 is play without the cube.
        cube_known: False for a record that does not show whether the cube was in use.
        seed: Fixes the dice of every game. None gives new ones each time.
        position: The board that a game starts from, if not the usual one.
        tags: Notes for the head of the file, such as Event, Site and EventDate.

    Attributes:
        players: The two names.
        tags: The notes.
        warnings: What was odd in the file that the match was read from.
    """

    __module__ = "nardy"

    players: tuple[str, str]
    tags: dict[str, str]
    warnings: tuple[str, ...]

    def __init__(
        self,
        length: int = 0,
        *,
        players: tuple[str, str] = ("Player 1", "Player 2"),
        rules: Rules | None = None,
        opening: Opening | None = None,
        crawford: bool = True,
        jacoby: bool = False,
        beavers: bool = False,
        cube_limit: int | None = None,
        cube_known: bool = True,
        seed: int | None = None,
        position: Position | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        if isinstance(players, str) or [isinstance(name, str) for name in players] != [True, True]:
            raise InvalidArgumentError(f"players must be two names, not {players!r}")
        notes = dict(tags or {})
        if not all(isinstance(text, str) for pair in notes.items() for text in pair):
            raise InvalidArgumentError(f"tags must map text to text, not {tags!r:.80}")
        flags = {
            "crawford": crawford,
            "jacoby": jacoby,
            "beavers": beavers,
            "cube_known": cube_known,
        }
        terms = {"length": length, "opening": opening, "cube_limit": cube_limit, "tags": notes}
        terms |= {name: bool(flag) for name, flag in flags.items()}
        self._hold(_core.Match(first_position(rules, position)._native, terms, dice_key(seed)))
        self.players, self.tags = (players[0], players[1]), notes

    def _hold(self, native: _core.Match) -> None:
        self._match = native
        position, stakes, self._opening, self._crawford, _, _ = native.terms()
        self._position, self._stakes = Position._of(position), Stakes._of(stakes)
        self._games = [Game._of(game) for game in native.games()]
        (first, second), self.tags, warnings = native.notes()
        self.players, self.warnings = (first, second), tuple(warnings)

    @property
    def _native(self) -> _core.Match:
        """With the attributes that a user may have changed."""
        self._match.set_notes(self.players, self.tags, self.warnings)
        return self._match

    @classmethod
    def _of(cls, native: _core.Match) -> Self:
        match = object.__new__(cls)
        match._hold(native)
        return match

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`. The plays are made again, and the dice to come are new.

        Raises:
            ParseError: The data is no match. The message says where.
        """
        if not isinstance(data, Mapping):
            raise InvalidArgumentError(f"data must be a dict, not {data!r:.80}")
        match = cls._of(_core.read_match(dict(data), {}))
        # A faithful record's own warnings say what was odd, and where in its first file.
        is_faithful = not match.warnings or match.to_dict()["games"] == data["games"]
        stored = data.get("warnings")
        kept = tuple(map(str, stored)) if isinstance(stored, list | tuple) else ()
        match.warnings = kept if is_faithful else kept + match.warnings
        return match

    @property
    def length(self) -> int:
        """The points that win the match, or 0 for money."""
        return self._stakes.match_length

    @property
    def rules(self) -> Rules:
        """The game and its options."""
        return self._position.rules

    @property
    def position(self) -> Position:
        """The board that a game starts from, unless it is set up."""
        return self._position

    @property
    def opening(self) -> Opening:
        """The opening rule."""
        opening: Opening = self._opening
        return opening

    @property
    def crawford(self) -> bool:
        """Whether the Crawford rule applies."""
        return self._crawford

    @property
    def jacoby(self) -> bool:
        """Whether the Jacoby rule applies."""
        return self._stakes.jacoby

    @property
    def beavers(self) -> bool:
        """Whether beavers are allowed."""
        return self._stakes.beavers

    @property
    def cube_limit(self) -> int | None:
        """The highest value that the cube may take, if one was agreed. 1 is no cube."""
        return self._stakes.cube_limit

    @property
    def cube_known(self) -> bool:
        """False if nothing in the record shows a cube. A review then judges it without one."""
        return self._match.cube_known()

    @property
    def game_numbers(self) -> tuple[int, ...]:
        """From 1 up, unless the match's file leaves games out."""
        return tuple(self._match.game_numbers())

    @property
    def games(self) -> tuple[Game, ...]:
        """The games so far. The last may be unfinished."""
        return tuple(self._games)

    @property
    def score(self) -> tuple[int, int]:
        """The points of players 0 and 1."""
        first, second = self._match.standing()["score"]
        return first, second

    @property
    def over(self) -> bool:
        """Whether a player has won the match. A money session is never over."""
        return self.winner is not None

    @property
    def winner(self) -> int | None:
        """0 or 1, or None until the match is over."""
        winner: int | None = self._match.standing()["winner"]
        return winner

    def new_game(
        self,
        *,
        score: tuple[int, int] | None = None,
        crawford: bool | None = None,
        position: Position | None = None,
        cube: int = 1,
        owner: int | None = None,
    ) -> Game:
        """Begin the next game and return it.

        Give `score` to begin there whatever came before, as when a match is resumed, and
        `crawford` to say whether this is the Crawford game when the earlier games do not show it.
        `position`, `cube` and its `owner`, 0 or 1, set this one game up: see `Game.set_up`.
        """
        native = self._match.new_game(
            None if score is None else Stakes(score=score).score,
            None if crawford is None else bool(crawford),
            None if position is None else instance("position", position, Position)._native,
            integer("cube", cube, 1, MAX_CUBE),
            None if owner is None else integer("owner", owner, 0, 1),
        )
        self._games.append(Game._of(native))
        return self._games[-1]

    def forfeit(self, player: int) -> None:
        """`player` gives up the match, or for money the most that this game could still cost."""
        self._match.forfeit(integer("player", player, 0, 1))
        self._games += map(Game._of, self._match.games()[len(self._games) :])

    def to_dict(self) -> dict[str, Any]:
        """The match as plain data, in the versioned form of its JSON file."""
        return self._native.to_json()

    def to_mat(self) -> str:
        """The text of the match's .mat file."""
        return self._native.mat_text()

    def write(self, path: StrPath) -> None:
        """Save the match, whole or not at all, as its name says: .mat or .txt, .sgf or .json."""
        writing.write_match(self, path)

    def __repr__(self) -> str:
        kind = f"to {self.length}" if self.length else "for money"
        (first, second), (won, lost) = self.players, self.score
        return f"<Match {kind}, {first!r} {won}-{lost} {second!r}, {len(self._games)} games>"

    def __getstate__(self) -> dict[str, Any]:
        *_, cube_known, key = self._match.terms()
        state = {name: value for name, value in vars(self).items() if name != "_match"}
        return state | {"_cube_known": cube_known, "_seed": key, "_games": list(self._games)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        stakes = state["_stakes"]
        terms = {**stakes._data(), "length": stakes.match_length, "tags": state["tags"]}
        terms |= {name: state.get(f"_{name}") for name in ("opening", "crawford", "cube_known")}
        self._hold(_core.Match(state["_position"]._native, terms, str(state["_seed"])))
        vars(self).update({name: value for name, value in state.items() if name[0] != "_"})
        self._games = state["_games"]
        for game in self._games:
            self._match.add_game(game._native)
