"""A strategy of your own in a Numba loop, against random play and against nardy's network."""

# mypy: allow-untyped-decorators

import numpy as np
from numba import njit, prange
from numpy.typing import NDArray

import nardy
from nardy.capi import Engine
from nardy.numba import MAX_MOVES, choose, generate, outcome

Bytes = NDArray[np.uint8]


@njit
def merit(result: Bytes) -> int:
    """Hold many points, and bear off. After a move, row 1 is the side that made it."""
    held = 0
    for point in range(1, 25):
        held += (result[1, point] > 0) * (2 if point > 6 else 1)
    return int(held + 5 * result[1, 0] - result[1, 24])


@njit
def favourite(results: Bytes) -> int:
    best = 0
    for i in range(1, len(results)):
        if merit(results[i]) > merit(results[best]):
            best = i
    return best


@njit
def play(engine: Engine, start: Bytes, rival_thinks: bool, seed: int) -> int:
    """The points that the strategy wins in one game. It moves first if the seed is even."""
    np.random.seed(seed)
    board, results = start.copy(), np.empty((MAX_MOVES, 2, 26), np.uint8)
    our_turn = seed % 2 == 0
    while outcome(engine, board) == 0:
        die1, die2 = np.random.randint(1, 7), np.random.randint(1, 7)
        if rival_thinks and not our_turn:
            choose(engine, board, die1, die2, board)
        else:
            count = generate(engine, board, die1, die2, results)
            board[:] = results[favourite(results[:count]) if our_turn else np.random.randint(count)]
        our_turn = not our_turn
    return int(outcome(engine, board)) * (1 if our_turn else -1)


@njit(parallel=True)
def mean_points(engine: Engine, start: Bytes, rival_thinks: bool, games: int) -> float:
    total = 0
    for game in prange(games):
        total += play(engine, start, rival_thinks, np.int64(game))
    return total / games


if __name__ == "__main__":
    engine, start = Engine(nardy.LONG), nardy.Position.start(nardy.LONG).to_array()
    print(f"against random play: {mean_points(engine, start, False, 400):+.2f} points a game")
    print(f"against the network: {mean_points(engine, start, True, 400):+.2f} points a game")
