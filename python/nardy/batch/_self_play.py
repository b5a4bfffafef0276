"""Whole games of the engine against itself, as arrays."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy._analysis.rows import Rows, roll_texts
from nardy._board.position import Position
from nardy._networks.network import Weights, network_for
from nardy._rollouts.settings import MAX_SEED, Progress, checked_progress
from nardy._rules.rules import LONG, Rules
from nardy._support.checks import integer
from nardy._support.columns import Columns, groups_and_places
from nardy._support.errors import InvalidArgumentError
from nardy.batch._analysis import best_moves
from nardy.batch._moves import outcomes
from nardy.batch._table import Table

_MOST_GAMES = 10**8
_LONGEST_GAME = 20_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Games(Table):
    """A row for each turn. Game i is the rows `offsets[i]` to `offsets[i + 1]`.

    Attributes:
        boards: Before the roll, seen by the side on roll.
        results: The points that the side on roll went on to win, negative for a loss.
        warning: As in an Evaluation.
    """

    __module__ = "nardy.batch"

    offsets: NDArray[np.int64]
    boards: NDArray[np.uint8]
    dice: NDArray[np.uint8]
    results: NDArray[np.int8]
    warning: str | None = None
    _rules: Rules | None = field(default=None, repr=False)  # A pickle of release 0.1 lacks these.
    _last_boards: Any = field(default=None, repr=False)  # After each game's last move.

    def __len__(self) -> int:
        return len(self.boards)

    def _columns(self) -> Columns:
        game, turn = groups_and_places(self.offsets)
        columns: Columns = {"game": game, "turn": turn}
        if self._rules:
            rows, after = Rows.of(self.boards, self._rules), np.roll(self.boards, -1, axis=0)
            after[self.offsets[1:] - 1] = self._last_boards
            moves = rows.moves(np.arange(len(turn) + 1), rows.native.steps_to(self.dice, after))
            columns |= {"position": rows.texts()["position"], "dice": roll_texts(self.dice)}
            columns |= {"move": moves, "phase": rows.phases(turn)}
        first, second = self.dice.T
        return columns | {"die1": first, "die2": second, "result": self.results}


def self_play(
    rules: Rules = LONG,
    *,
    games: int = 1000,
    seed: int = 0,
    depth: int = 0,
    weights: Weights | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Games:
    """Play cubeless games from the start. The same arguments give the same games."""
    games, progress = integer("games", games, 1, _MOST_GAMES), checked_progress(progress)
    random = np.random.default_rng(integer("seed", seed, 0, MAX_SEED))
    boards = np.repeat(Position.start(rules).to_array()[None], games, axis=0)
    weights = network_for(rules.game, weights)
    running, last_boards = np.arange(games), boards.copy()
    lengths, points = np.zeros(games, np.int64), np.zeros(games, np.int8)
    turns: list[tuple[NDArray[np.int64], NDArray[np.uint8], NDArray[np.uint8]]] = []
    while len(running):
        if len(turns) == _LONGEST_GAME:
            raise InvalidArgumentError(f"a game does not end in {_LONGEST_GAME:,} turns")
        dice = random.integers(1, 7, (len(running), 2), dtype=np.uint8)
        if not turns and rules._facts.opens_with_both_dice:
            dice[:, 1] = (dice[:, 0] + random.integers(5, size=games)) % 6 + 1
        turns.append((running, boards, dice))
        boards = best_moves(boards, dice, rules, depth=depth, weights=weights, threads=threads)
        ended = outcomes(boards, rules, threads=threads)
        lengths[running], points[running] = len(turns), -ended
        last_boards[running[ended != 0]] = boards[ended != 0]
        running, boards = running[ended == 0], boards[ended == 0]
        if progress:
            progress(games - len(running), games)

    numbers, all_boards, all_dice = map(np.concatenate, zip(*turns, strict=True))
    order, offsets = numbers.argsort(kind="stable"), np.concatenate([[0], lengths.cumsum()])
    game, turn = groups_and_places(offsets)
    results = np.where((lengths[game] - turn) % 2 == 1, points[game], -points[game])
    return Games(
        offsets=offsets,
        boards=all_boards[order],
        dice=all_dice[order],
        results=results,
        warning=weights._warning(rules),
        _rules=rules,
        _last_boards=last_boards,
    )
