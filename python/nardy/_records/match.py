"""A match, or a session of money games."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from nardy._board.position import Position
from nardy._match_files import json_writer, mat_writer, writing
from nardy._records.actions import CubeAction
from nardy._records.dice import checked_seed, derive
from nardy._records.game import Game, Opening, checked_opening
from nardy._rules.rules import Rules
from nardy._rules.stakes import Owner, Stakes
from nardy._support.checks import integer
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
    _cube_known = True  # For pickles that lack it.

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
        self.players = (players[0], players[1])
        self.tags = dict(tags or {})
        if not all(isinstance(text, str) for pair in self.tags.items() for text in pair):
            raise InvalidArgumentError(f"tags must map text to text, not {tags!r:.80}")
        self.warnings = ()
        if cube_limit is None and self._says_no_cube:
            cube_limit, jacoby, beavers = 1, False, False
        self._stakes = Stakes(
            match_length=length, jacoby=jacoby, beavers=beavers, cube_limit=cube_limit
        )
        self._position = Game(rules, position=position).position
        self._opening = checked_opening(opening, self.rules)
        self._crawford = bool(crawford and length)
        self._cube_known = bool(
            cube_known or cube_limit or jacoby or beavers or (length and not crawford)
        )
        self._seed = checked_seed(seed)
        self._games: list[Game] = []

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
        return self._opening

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
        return self._stakes.cube_limit or (1 if self._says_no_cube else None)

    @property
    def cube_known(self) -> bool:
        """False if nothing in the record shows a cube. A review then judges it without one."""
        return self._cube_known or any(
            game.stakes.cube > 1 or any(isinstance(each, CubeAction) for each in game.history)
            for game in self._games
        )

    @property
    def _says_no_cube(self) -> bool:
        """The first release had only this tag for it, and its pickles still do."""
        return any(
            (name.lower(), text.strip()) == ("cubelimit", "1") for name, text in self.tags.items()
        )

    @property
    def game_numbers(self) -> tuple[int, ...]:
        """From 1 up, unless the match's file leaves games out."""
        numbers = [0]
        for game in self._games:
            numbers.append(numbers[-1] + 1 if game._number is None else game._number)
        return tuple(numbers[1:])

    @property
    def games(self) -> tuple[Game, ...]:
        """The games so far. The last may be unfinished."""
        return tuple(self._games)

    @property
    def score(self) -> tuple[int, int]:
        """The points of players 0 and 1."""
        if not self._games:
            return (0, 0)
        game = self._games[-1]
        first, second = game.score
        return (first + game.points, second) if game.winner == 0 else (first, second + game.points)

    @property
    def over(self) -> bool:
        """Whether a player has won the match. A money session is never over."""
        return 0 < self.length <= max(self.score)

    @property
    def winner(self) -> int | None:
        """0 or 1, or None until the match is over."""
        return self.score.index(max(self.score)) if self.over else None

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
        if score is None:
            if self.over:
                raise InvalidArgumentError("the match is over")
            if self._games and self._games[-1].ending is None:
                raise InvalidArgumentError(f"game {len(self._games)} is not finished")
        stakes = replace(self._stakes, score=self.score if score is None else score)
        if crawford is None:
            crawford = self._is_crawford_game(stakes.score)
        owners: tuple[Owner, Owner] = ("mine", "theirs")
        side = None if owner is None else owners[integer("owner", owner, 0, 1)]
        game = Game(
            self.rules,
            position=self._position if position is None else position,
            set_up=(position, cube, owner) != (None, 1, None),
            stakes=replace(stakes, crawford=crawford, cube=cube, owner=side),
            opening=self._opening,
            seed=derive(self._seed, "game", len(self._games)),
        )
        self._games.append(game)
        return game

    def _is_crawford_game(self, score: tuple[int, int]) -> bool:
        match_point = self.length - 1
        reached_before = bool(self._games) and match_point in self._games[-1].score
        return self._crawford and score.count(match_point) == 1 and not reached_before

    def to_dict(self) -> dict[str, Any]:
        """The match as plain data, in the versioned form of its JSON file."""
        return json_writer.match_data(self)

    def to_mat(self) -> str:
        """The text of the match's .mat file."""
        return mat_writer.match_text(self)

    def write(self, path: StrPath) -> None:
        """Save the match, whole or not at all, as its name says: .mat or .txt, .sgf or .json."""
        writing.write_match(self, path)

    def __repr__(self) -> str:
        kind = f"to {self.length}" if self.length else "for money"
        (first, second), (won, lost) = self.players, self.score
        return f"<Match {kind}, {first!r} {won}-{lost} {second!r}, {len(self._games)} games>"
