"""The equity that each effort gives up against full rollouts, and the time that it takes.

python bench/effort.py --game long

Only decisions that are in doubt are rolled out: those where the ways of choosing disagree, or where
the large network's depth 2 finds a rival close. The rest count as no loss for anyone.
"""

import argparse
import time
from typing import Any

import numpy as np

import nardy
import played
from nardy import Move

WAYS: dict[str, dict[str, Any]] = {
    "depth 0": {"depth": 0},
    "quick": {"effort": "quick"},
    "normal": {"effort": "normal"},
    "depth 3": {"depth": 3},
    "deep": {"effort": "deep"},
}
CLOSE = 0.015


def losses(turn: played.Turn, chosen: list[Move], trials: int, close: float = CLOSE) -> list[float]:
    """One rollout picks the best move and another measures it, so its luck is not counted."""
    position, dice = turn
    scouted = nardy.analyse(position, dice, weights="large") if close else ()
    rivals = {*chosen, *(each.move for each in scouted[:3] if each.loss < close)}
    if len(rivals) == 1:
        return [0.0] * len(chosen)
    options = {"trials": trials, "include": rivals, "contenders": 1, "drop_beaten": False}
    first, second = (nardy.analyse(position, dice, seed=seed, **options) for seed in (11, 12))
    ones, others = ({each.move: each.equity for each in ranked} for ranked in (first, second))
    best = (others[first[0].move] + ones[second[0].move]) / 2
    return [best - (ones[move] + others[move]) / 2 for move in chosen]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--game", default="long")
    parser.add_argument("--decisions", type=int, default=300)
    parser.add_argument("--trials", type=int, default=2592)
    options = parser.parse_args()
    rules = nardy.Rules(options.game)
    lost, seconds = [], np.zeros(len(WAYS))
    for position, dice in played.decisions(rules, options.decisions):
        chosen = []
        for i, way in enumerate(WAYS.values()):
            began = time.process_time()
            chosen.append(nardy.analyse(position, dice, threads=1, **way)[0].move)
            seconds[i] += time.process_time() - began
        lost.append(losses((position, dice), chosen, options.trials))
    for name, column, spent in zip(WAYS, np.transpose(lost), seconds / len(lost), strict=True):
        margin = 1.96 * column.std() / np.sqrt(len(column))
        print(f"{name:8} loses {column.mean():.4f} ±{margin:.4f} in {1000 * spent:8.2f} ms")


if __name__ == "__main__":
    main()
