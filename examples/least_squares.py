"""Learns long nardy by self-play in NumPy alone, and shows each generation's gain in a duel.

python least_squares.py

A board's value is a weighted sum of its inputs, fitted to the results of the games so far.
"""

import numpy as np
from numpy.typing import NDArray

import nardy
from nardy import LONG, batch

GENERATIONS = 3
GAMES = 1500
RIDGE = 300  # Pulls the weights of rare inputs towards 0.

Bytes = NDArray[np.uint8]


def player_of(weights: NDArray[np.float32]) -> nardy.Player:
    def choose(boards: Bytes, dice: Bytes) -> Bytes:
        """Leaves the opponent the board of least value."""
        after, offsets = batch.legal_moves(boards, dice, LONG, threads=1)
        values = batch.encode(after, LONG, threads=1) @ weights
        rows = np.repeat(np.arange(len(boards)), np.diff(offsets))
        return after[np.lexsort((values, rows))[offsets[:-1]]]

    return nardy.Player(chooser=choose)


def main() -> None:
    player = nardy.Player(policy="random")
    squares, products = RIDGE * np.eye(198), np.zeros(198)
    for generation in range(1, GENERATIONS + 1):
        games = batch.self_play(games=GAMES, player=player, exploration=0.1, seed=generation)
        inputs = batch.encode(games.boards, LONG)
        squares += inputs.T @ inputs
        products += inputs.T @ games.results
        player = player_of(np.linalg.solve(squares, products).astype(np.float32))
        result = nardy.duel(player, "random", games=200)
        interval = "{:+.2f} to {:+.2f}".format(*result.interval)
        print(
            f"generation {generation}: {result.points:+.2f} against random, 95% interval {interval}"
        )


if __name__ == "__main__":
    main()
