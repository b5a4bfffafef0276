"""How far each network's depth 0 is from its own rollouts, as a root mean square.

python bench/accuracy.py
python bench/accuracy.py --sets blocks --weights v1 runs/long/long.safetensors
"""

import argparse
import warnings

import numpy as np

import nardy
import played
from nardy import BACKGAMMON, LONG, Rules
from nardy._analysis.evaluation import POINTS

SETS: dict[str, tuple[Rules, played.Test]] = {
    "long": (LONG, played.not_yet_home),
    "backgammon": (BACKGAMMON, played.not_yet_home),
    "blocks": (LONG, played.has_block),
    "back-games": (BACKGAMMON, played.is_back_game),
    **{f"checkers={n}": (Rules(checkers=n), played.not_yet_home) for n in (5, 8, 12)},
    **{f"block={b}": (Rules(block=b), played.not_yet_home) for b in ("home", "never", "free")},
    "hypergammon": (Rules("backgammon", checkers=3), played.not_yet_home),
}


def root_of_mean(squares: np.ndarray) -> tuple[float, float]:
    """With the half-width of its 95% interval."""
    root = float(np.sqrt(max(squares.mean(), 1e-12)))
    return root, float(1.96 * squares.std() / np.sqrt(len(squares)) / (2 * root))


def error(boards: played.Boards, rules: Rules, weights: str, trials: int) -> tuple[float, float]:
    """With the rollouts' own noise taken out."""
    guessed = nardy.batch.evaluate(boards, rules, weights=weights) @ POINTS - 1
    rolled = nardy.batch.rollout(boards, rules, trials=trials, weights=weights, shared_dice=False)
    return root_of_mean((guessed - rolled.equity) ** 2 - rolled.stderr**2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--weights", nargs="+", default=["v1", "default", "large"])
    parser.add_argument("--positions", type=int, default=300)
    parser.add_argument("--trials", type=int, default=144)
    options = parser.parse_args()
    warnings.simplefilter("ignore", nardy.NardyWarning)
    for name in options.sets:
        rules, test = SETS[name]
        boards, _ = played.turns(rules, options.positions, test)
        for weights in options.weights:
            root, margin = error(boards, rules, weights, options.trials)
            print(f"{name:12} {weights:8} {root:.4f} ±{margin:.4f}", flush=True)


if __name__ == "__main__":
    main()
