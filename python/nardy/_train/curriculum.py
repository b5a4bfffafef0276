"""Which rules the training games are played under, and where they begin."""

from dataclasses import astuple, dataclass
from enum import IntEnum
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._rules.rules import GameName, Rules
from nardy._train.walls import walled_boards

Bytes = NDArray[np.uint8]


class SetUp(IntEnum):
    """As in src/learning/set_ups.hpp."""

    START = 0
    RANDOM_OPENING = 1
    SCATTERED = 2
    WALL = 3
    BACK_GAME = 4
    CONTAINMENT = 5
    CONTACT_BEAR_OFF = 6


@dataclass(frozen=True)
class _Shares:
    options: dict[str, dict[Any, float]]
    set_ups: dict[SetUp, float]


_SHARES: dict[GameName, _Shares] = {
    "long": _Shares(
        options={
            "checkers": {
                15: 86,
                **dict.fromkeys(range(5, 15), 1.3),
                4: 0.4,
                3: 0.3,
                2: 0.2,
                1: 0.1,
            },
            "block": {"ahead": 85, "home": 4, "never": 5, "free": 6},
            "second_from_head": {"doubles": 96, "any_double": 4},
        },
        set_ups={SetUp.START: 60, SetUp.RANDOM_OPENING: 10, SetUp.SCATTERED: 6, SetUp.WALL: 24},
    ),
    "backgammon": _Shares(
        options={"checkers": {15: 86, **dict.fromkeys(range(4, 15), 0.35), 3: 7, 2: 2, 1: 1}},
        set_ups={
            SetUp.START: 66,
            SetUp.RANDOM_OPENING: 8,
            SetUp.SCATTERED: 4,
            SetUp.WALL: 5,
            SetUp.BACK_GAME: 8,
            SetUp.CONTAINMENT: 4,
            SetUp.CONTACT_BEAR_OFF: 5,
        },
    ),
}

_REPLAYED_GAMES = 0.15  # These begin where the network last disagreed most with its own search:
_WORST_POSITIONS = 0.02  # among this share of the last round's positions.

_LONGEST_GAME = 400  # An untrained network can shuffle checkers for thousands of turns.
_WALLED_GAMES = 0.8  # With `walls`, this share of games begins at a wall,
_WALLED_TURNS = 20  # and stops after about as many turns as a wall stands.


@dataclass(frozen=True)
class Boards:
    boards: Bytes
    rules: Bytes  # Each board's place in `Curriculum.rule_sets`.


@dataclass(frozen=True)
class Starts(Boards):
    turns: NDArray[np.int64]  # The most that each game lasts.


class Curriculum:
    """`rule_sets[0]` is the game's usual rules, and the only ones played without `options`."""

    def __init__(self, game: GameName, *, options: bool) -> None:
        shares = _SHARES[game]
        choices = list(product(*(option.items() for option in shares.options.values())))
        self.rule_sets = [
            Rules(game, **{name: value for name, (value, _) in zip(shares.options, c, strict=True)})
            for c in choices
        ]
        self.table = [rules._native for rules in self.rule_sets]
        self._rule_shares = [prod(share for _, share in c) for c in choices] if options else [1.0]
        self._set_ups = shares.set_ups
        self._hard: Boards | None = None

    def starts(self, games: int, random: np.random.Generator) -> Starts:
        rules = _draw(list(range(len(self._rule_shares))), self._rule_shares, games, random)
        kinds = _draw(list(self._set_ups), list(self._set_ups.values()), games, random)
        boards = _core.set_up(self.table, rules, kinds, int(random.integers(2**63)))
        self._replay_hard(Boards(boards, rules), random)
        return Starts(boards, rules, np.full(games, _LONGEST_GAME))

    def starts_at_walls(self, games: int, random: np.random.Generator, threads: int) -> Starts:
        """Mostly short games from walls, and enough of the usual ones that the rest is kept."""
        short = int(_WALLED_GAMES * games)
        boards = walled_boards(self.rule_sets[0], short, _LONGEST_GAME, random, threads)
        walled = Starts(boards, np.zeros(short, np.uint8), np.full(short, _WALLED_TURNS))
        self._replay_hard(walled, random)
        parts = zip(astuple(walled), astuple(self.starts(games - short, random)), strict=True)
        return Starts(*map(np.concatenate, parts))

    def note(self, positions: Boards, disagreement: NDArray[np.float32]) -> None:
        worst = np.argsort(-np.abs(disagreement))[: int(_WORST_POSITIONS * len(disagreement))]
        self._hard = Boards(positions.boards[worst], positions.rules[worst])

    def _replay_hard(self, starts: Boards, random: np.random.Generator) -> None:
        if self._hard is not None and len(self._hard.boards):
            count = int(_REPLAYED_GAMES * len(starts.boards))
            rows = random.integers(len(self._hard.boards), size=count)
            starts.boards[:count] = self._hard.boards[rows]
            starts.rules[:count] = self._hard.rules[rows]


def _draw(values: list[Any], shares: list[float], count: int, random: np.random.Generator) -> Bytes:
    return random.choice(np.array(values, np.uint8), count, p=np.array(shares) / sum(shares))
