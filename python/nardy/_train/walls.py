"""Positions with walls, where the networks err most, found by playing quick games."""

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._analysis.evaluation import POINTS
from nardy._board.position import Position
from nardy._networks.network import Network
from nardy._rules.rules import Rules

# By a wall's length. The squared error grows about so, and the factors of two walls multiply.
_HARDNESS = np.array([1, 1, 1, 1, 3, 4, 10])
_SAMPLED_TURNS = 0.15
_FEWEST_GAMES = 100
_SQUARED_POINTS = np.array([0, 3, 5, 3, 5])


def walled_boards(
    rules: Rules, count: int, turns: int, random: np.random.Generator, threads: int
) -> NDArray[np.uint8]:
    """Boards from the default network's games, each as often as it is hard and undecided.

    Set-up walls are not like those of real play, and real play has two walls of six on one turn
    in 300. A game without labels is so cheap that it pays to play many and pick from them.
    """
    games = max(count, _FEWEST_GAMES)
    table, usual = [rules._native], np.zeros(games, np.uint8)
    _, decisions = _core.self_play(
        Network.shipped(rules)._native,
        table,
        usual,
        np.tile(Position.start(rules).to_array(), (games, 1, 1)),
        [turns] * games,
        int(random.integers(2**63)),
        False,
        0,
        _SAMPLED_TURNS,
        threads,
    )
    boards, chances = np.ascontiguousarray(decisions["boards"][:, 0]), decisions["chances"][:, 0]
    lengths = _core.wall_lengths(rules._native, boards).clip(max=len(_HARDNESS) - 1)
    variance = (1 + chances @ _SQUARED_POINTS - (chances @ POINTS - 1) ** 2).clip(min=0)
    weights = (_HARDNESS[lengths].prod(1) - 1) * variance
    drawn: NDArray[np.uint8] = random.choice(boards, count, p=weights / weights.sum())
    return drawn
