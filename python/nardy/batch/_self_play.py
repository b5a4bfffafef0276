"""Whole games of a player against itself, as arrays."""

from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._analysis.rows import Boards, Rows, boards_and_rules, roll_texts
from nardy._board.position import Position
from nardy._networks.network import Weights
from nardy._networks.player import Player, as_player
from nardy._rollouts.settings import MAX_SEED, Progress, checked_progress
from nardy._rules.rules import LONG, Rules
from nardy._support.checks import integer
from nardy._support.columns import Columns, groups_and_places
from nardy._support.errors import InvalidArgumentError
from nardy._support.threads import thread_count
from nardy.batch._moves import legal_moves, outcomes
from nardy.batch._table import Table

_USUAL_GAMES, _MOST_GAMES = 1000, 10**8
_LONGEST_GAME = 20_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Games(Table):
    """A row for each turn. Game i is the rows `offsets[i]` to `offsets[i + 1]`.

    Attributes:
        boards: Before the roll, seen by the side on roll.
        results: The points that the side on roll went on to win, negative for a loss.
        explored: Whether the move was a random one. None without exploration.
        warning: As in an Evaluation.
    """

    __module__ = "nardy.batch"

    offsets: NDArray[np.int64]
    boards: NDArray[np.uint8]
    dice: NDArray[np.uint8]
    results: NDArray[np.int8]
    explored: NDArray[np.bool_] | None = None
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
        columns |= {"die1": first, "die2": second, "result": self.results}
        return columns if self.explored is None else columns | {"explored": self.explored}


def self_play(
    rules: Rules | None = None,
    *,
    games: int | None = None,
    player: Player | str | None = None,
    starts: Boards | None = None,
    exploration: float = 0,
    seed: int = 0,
    depth: int = 0,
    weights: Weights | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Games:
    """Play cubeless games, of long nardy by default. The same arguments give the same games.

    Args:
        games: By default 1,000, or one for each of `starts`.
        player: Who plays both sides: any Player or its name, instead of `depth` and `weights`.
        starts: The boards or positions that the games begin from in turn, with any first roll.
        exploration: The chance that a move is a random one.
    """
    boards, rules = _first_boards(starts, rules, games)
    if player is not None and (depth or weights is not None):
        raise InvalidArgumentError("give a player, or depth and weights, not both")
    player = Player(depth=depth, weights=weights) if player is None else player
    if not (isinstance(exploration, Real) and 0 <= exploration <= 1):
        raise InvalidArgumentError(f"exploration must be from 0 to 1, not {exploration!r:.80}")
    games, progress = len(boards), checked_progress(progress)
    random = np.random.default_rng(integer("seed", seed, 0, MAX_SEED))
    mover = _Mover(as_player("player", player, rules), rules, thread_count(threads), seed)
    running, last_boards = np.arange(games), boards.copy()
    lengths, points = np.zeros(games, np.int64), np.zeros(games, np.int8)
    turns: list[tuple[NDArray[Any], ...]] = []
    while len(running):
        if len(turns) == _LONGEST_GAME:
            raise InvalidArgumentError(f"a game does not end in {_LONGEST_GAME:,} turns")
        dice = random.integers(1, 7, (len(running), 2), dtype=np.uint8)
        if not turns and starts is None and rules._facts.opens_with_both_dice:
            dice[:, 1] = (dice[:, 0] + random.integers(5, size=games)) % 6 + 1
        after, explored = mover.play(boards, dice, exploration)
        turns.append((running, boards, dice, explored))
        ended = outcomes(after, rules, threads=threads)
        lengths[running], points[running] = len(turns), -ended
        last_boards[running[ended != 0]] = after[ended != 0]
        running, boards = running[ended == 0], after[ended == 0]
        if progress:
            progress(games - len(running), games)

    numbers, all_boards, all_dice, explored = map(np.concatenate, zip(*turns, strict=True))
    order, offsets = numbers.argsort(kind="stable"), np.concatenate([[0], lengths.cumsum()])
    game, turn = groups_and_places(offsets)
    results = np.where((lengths[game] - turn) % 2 == 1, points[game], -points[game])
    return Games(
        offsets=offsets,
        boards=all_boards[order],
        dice=all_dice[order],
        results=results,
        explored=explored[order] if exploration else None,
        warning=mover.seat.warning,
        _rules=rules,
        _last_boards=last_boards,
    )


def _first_boards(
    starts: Boards | None, rules: Rules | None, games: int | None
) -> tuple[NDArray[np.uint8], Rules]:
    given = [Position.start(LONG if rules is None else rules)] if starts is None else starts
    boards, rules = boards_and_rules(given, rules)
    if not len(boards) or outcomes(boards, rules).any():
        raise InvalidArgumentError("starts must hold a position, and none of a finished game")
    usual = _USUAL_GAMES if starts is None else len(boards)
    count = integer("games", usual if games is None else games, 1, _MOST_GAMES)
    return boards[np.arange(count) % len(boards)], rules


class _Mover:
    """Its random choices have their own generator, so that they change no roll."""

    def __init__(self, player: Player, rules: Rules, threads: int, seed: int) -> None:
        self._player, self._rules, self._threads = player, rules, threads
        self._random = np.random.default_rng([seed, 1])
        self.seat = player._engine_for(rules)

    def play(
        self, boards: NDArray[np.uint8], dice: NDArray[np.uint8], exploration: float
    ) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
        """The boards after the moves, and which of the moves explored."""
        if not exploration:
            return self._own_moves(boards, dice), np.zeros(len(boards), bool)
        after, explored = np.empty_like(boards), self._random.random(len(boards)) < exploration
        for rows, choose in ((explored, self._random_moves), (~explored, self._own_moves)):
            if rows.any():
                after[rows] = choose(boards[rows], dice[rows])
        return after, explored

    def _own_moves(self, boards: NDArray[np.uint8], dice: NDArray[np.uint8]) -> NDArray[np.uint8]:
        player = self._player
        if player._is_outsider:
            return player._outsider(self._rules).plays(boards, [None] * len(boards), dice).copy()
        if player.policy == "random":
            return self._random_moves(boards, dice)
        rows = Rows.of(boards, self._rules).native
        return _core.choose_batch(self.seat.engine, rows, dice, player.depth, self._threads, None)

    def _random_moves(
        self, boards: NDArray[np.uint8], dice: NDArray[np.uint8]
    ) -> NDArray[np.uint8]:
        after, offsets = legal_moves(boards, dice, self._rules, threads=self._threads)
        return after[self._random.integers(offsets[:-1], offsets[1:])]
