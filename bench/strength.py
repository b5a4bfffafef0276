"""Measures the networks against outside players, in cubeless points a game.

python bench/strength.py                    # the whole table of docs/performance.md
python bench/strength.py --game long --depth 0 --weights runs/long/long.safetensors
"""

import argparse
import importlib.util
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import nardy

Boards = NDArray[np.uint8]
Chances = NDArray[np.float32]

SPARRING = Path(__file__).resolve().parents[2] / "shared" / "sparring" / "sparring.py"


def gnubg_nn_player() -> nardy.Player:
    import gnubg_nn

    def evaluate(boards: Boards) -> Chances:
        # It wants 25 counts a side, with the side on roll last.
        sides = boards[:, ::-1, 1:].tolist()
        return np.array([gnubg_nn.probabilities(board, 0) for board in sides], np.float32)

    return nardy.Player(evaluator=evaluate)


def sparring_player(path: Path) -> nardy.Player:
    spec = importlib.util.spec_from_file_location("sparring", path)
    if spec is None or spec.loader is None or not path.is_file():
        raise SystemExit(f"{path}: no sparring player; give one with --sparring")
    sparring = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sparring)

    def evaluate(boards: Boards) -> Chances:
        # It gives only an equity. Any chances that keep the order make it play the same moves.
        chances = np.zeros((len(boards), 5), np.float32)
        for first in range(0, len(boards), 512):
            chances[first : first + 512, 0] = 0.5 + sparring.equity(boards[first : first + 512]) / 4
        return chances

    return nardy.Player(evaluator=evaluate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--game", nargs="+", default=["long", "backgammon"])
    parser.add_argument("--depth", nargs="+", type=int, default=[0, 1])
    parser.add_argument("--games", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--threads", type=int)
    parser.add_argument(
        "--sparring", type=Path, default=SPARRING, help="a module with equity(boards)"
    )
    options = parser.parse_args()

    for game in options.game:
        name = "the sparring player" if game == "long" else "gnubg-nn at 0 plies"
        opponent = sparring_player(options.sparring) if game == "long" else gnubg_nn_player()
        for depth in options.depth:
            result = nardy.duel(
                nardy.Player(depth=depth, weights=options.weights),
                opponent,
                nardy.Rules(game),
                games=options.games,
                seed=options.seed,
                threads=options.threads,
            )
            print(
                f"{game}, depth {depth}, against {name}: {result.points:+.4f} "
                f"±{result.interval[1] - result.points:.4f} in {result.games:,} games, "
                f"{result.win:.1%} won",
                flush=True,
            )


if __name__ == "__main__":
    main()
