"""Measures the networks against other players, in cubeless points a game.

python bench/strength.py                    # the table of docs/performance.md
python bench/strength.py --game long --weights runs/long/long.safetensors
"""

import argparse
import itertools

import numpy as np
from numpy.typing import NDArray

import nardy

Boards = NDArray[np.uint8]
Chances = NDArray[np.float32]


def gnubg_nn_player() -> nardy.Player:
    import gnubg_nn

    def evaluate(boards: Boards) -> Chances:
        # It wants 25 counts a side, with the side on roll last.
        sides = boards[:, ::-1, 1:].tolist()
        return np.array([gnubg_nn.probabilities(board, 0) for board in sides], np.float32)

    return nardy.Player(evaluator=evaluate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--game", nargs="+", default=["long", "backgammon"])
    parser.add_argument("--depth", nargs="+", type=int, default=[0])
    parser.add_argument("--weights", nargs="+", default=["default", "large"])
    parser.add_argument("--games", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()

    for game, depth, weights in itertools.product(options.game, options.depth, options.weights):
        name = "v1" if game == "long" else "gnubg-nn at 0 plies"
        result = nardy.duel(
            nardy.Player(depth=depth, weights=weights),
            nardy.Player(weights="v1") if game == "long" else gnubg_nn_player(),
            nardy.Rules(game),
            games=options.games,
            seed=options.seed,
            threads=options.threads,
        )
        print(
            f"{game}, {weights} at depth {depth} against {name}: {result.points:+.4f} "
            f"±{result.interval[1] - result.points:.4f} in {result.games:,} games, "
            f"{result.win:.1%} won",
            flush=True,
        )


if __name__ == "__main__":
    main()
