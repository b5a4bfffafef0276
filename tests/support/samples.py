"""Positions from the network's own games."""

from functools import cache
from random import Random

import numpy as np

import nardy
from nardy import Position

GAMES = [nardy.LONG, nardy.BACKGAMMON]
ROLLS = [
    ((high, low), 1 if high == low else 2) for high in range(1, 7) for low in range(1, high + 1)
]
CHANCES = ("win", "win_gammon", "win_backgammon", "lose_gammon", "lose_backgammon")


@cache
def played(rules, games=3):
    """Every (position, dice) of a few games."""
    random, turns = Random(7), []
    for _ in range(games):
        position = Position.start(rules)
        while position.outcome is None:
            dice = random.randint(1, 6), random.randint(1, 6)
            turns.append((position, dice))
            position = position.play(nardy.analyse(position, dice, depth=0)[0].move)
    return turns


def arrays(turns):
    return np.stack([p.to_array() for p, _ in turns]), np.array([dice for _, dice in turns])


def chances(result):
    return [getattr(result, name) for name in CHANCES]
