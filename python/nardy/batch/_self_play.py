"""Whole games of a player against itself, as arrays."""

from dataclasses import dataclass, field
from functools import partial
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._analysis.rows import Boards, Rows, roll_texts
from nardy._board.position import Position
from nardy._networks.network import Weights
from nardy._networks.player import Player, as_player
from nardy._rollouts.settings import MAX_SEED, Progress, reporter
from nardy._rules.rules import LONG, Rules
from nardy._support.checks import integer
from nardy._support.columns import Columns, groups_and_places
from nardy._support.errors import InvalidArgumentError
from nardy._support.threads import thread_count
from nardy.batch._moves import outcomes
from nardy.batch._table import Table

_USUAL_GAMES, _MOST_GAMES = 1000, 10**8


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
    _steps: NDArray[np.uint8] | None = field(default=None, repr=False)

    def __len__(self) -> int:
        return len(self.boards)

    def _columns(self) -> Columns:
        game, turn = groups_and_places(self.offsets)
        columns: Columns = {"game": game, "turn": turn}
        if self._steps is not None:
            rows = Rows.of(self.boards, self._rules)
            moves = rows.moves(np.arange(len(turn) + 1), self._steps)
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
    given = [Position.start(LONG if rules is None else rules)] if starts is None else starts
    rows = Rows.of(given, rules)
    if not len(rows.boards) or outcomes(rows.boards, rows.rules).any():
        raise InvalidArgumentError("starts must hold a position, and none of a finished game")
    usual = _USUAL_GAMES if starts is None else len(rows.boards)
    games = integer("games", usual if games is None else games, 1, _MOST_GAMES)
    if player is not None and (depth or weights is not None):
        raise InvalidArgumentError("give a player, or depth and weights, not both")
    player = Player(depth=depth, weights=weights) if player is None else player
    if not (isinstance(exploration, Real) and 0 <= exploration <= 1):
        raise InvalidArgumentError(f"exploration must be from 0 to 1, not {exploration!r:.80}")
    report, seed = reporter(progress, games), integer("seed", seed, 0, MAX_SEED)
    player = as_player("player", player, rules := rows.rules)
    plan = games, starts is None, exploration, seed, partial(_roll, np.random.default_rng(seed))
    found = _core.whole_games(
        player._native(rules), rows.native, *plan, thread_count(threads), report
    )
    if not exploration:
        del found["explored"]
    return Games(**found, warning=player._engine_for(rules).warning, _rules=rules)


def _roll(random: np.random.Generator, asked: tuple[int, bool]) -> NDArray[np.uint8]:
    """The dice are NumPy's, so that a seed gives the rolls that it always has."""
    count, without_doubles = asked
    dice = random.integers(1, 7, (count, 2), dtype=np.uint8)
    if without_doubles:
        dice[:, 1] = (dice[:, 0] + random.integers(5, size=count)) % 6 + 1
    return dice
