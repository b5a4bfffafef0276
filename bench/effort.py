"""The equity that each effort gives up against full rollouts, and the time that it takes.

python bench/effort.py --game long

Only decisions that are in doubt are rolled out: those where the ways of choosing disagree, or where
the large network's depth 2 finds a rival close. The rest count as no loss for anyone. The rollouts
are kept in rolled_moves.csv. Delete it to make them again, which takes 20 minutes or more.
"""

import argparse
import csv
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

import nardy
import played
from nardy import Move

WAYS: dict[str, dict[str, Any]] = {
    "depth 0": {"depth": 0},
    "quick": {"effort": "quick"},
    "depth 2": {"depth": 2},
    "normal": {"effort": "normal"},
    "depth 3": {"depth": 3},
    "deep": {"effort": "deep"},
}
CLOSE = 0.015
TRIALS = 648
SEEDS = (11, 12)
KEPT = Path(__file__).with_name("rolled_moves.csv")


class Rollouts:
    """A move's equity by two full rollouts with the large network, made once and then kept."""

    def __init__(self) -> None:
        rows = csv.reader(KEPT.read_text().splitlines()) if KEPT.exists() else ()
        self._known = {after: [float(one), float(other)] for after, one, other in rows}

    def of(self, turn: played.Turn, move: Move) -> list[float]:
        after = turn[0].play(move)
        if str(after) not in self._known:
            results = (nardy.rollout(after, trials=TRIALS, seed=s, weights="large") for s in SEEDS)
            self._known[str(after)] = [round(-result.equity, 4) for result in results]
            with KEPT.open("a") as file:
                csv.writer(file, lineterminator="\n").writerow([after, *self._known[str(after)]])
        return self._known[str(after)]


def rivals(turn: played.Turn, chosen: Iterable[Move], close: float = CLOSE) -> list[Move]:
    scouted = nardy.analyse(*turn, depth=2, weights="large") if close else ()
    return list(dict.fromkeys([*chosen, *(m.move for m in scouted[:3] if m.loss < close)]))


def losses(
    turn: played.Turn, chosen: list[Move], rollouts: Rollouts, close: float = CLOSE
) -> list[float]:
    """One rollout picks the best move and the other measures it, so its luck is not counted."""
    moves = rivals(turn, chosen, close)
    if len(moves) == 1:
        return [0.0] * len(chosen)
    ones, others = np.transpose([rollouts.of(turn, move) for move in moves])
    lost = (others[ones.argmax()] + ones[others.argmax()] - ones - others) / 2
    return [lost[moves.index(move)] for move in chosen]


def interval(values: Any) -> str:
    return f"{values.mean():.4f} ±{1.96 * values.std() / np.sqrt(len(values)):.4f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--game", default="long")
    parser.add_argument("--decisions", type=int, default=300)
    options = parser.parse_args()
    rollouts, lost, seconds = Rollouts(), [], np.zeros(len(WAYS))
    for turn in played.decisions(nardy.Rules(options.game), options.decisions):
        chosen = []
        for i, way in enumerate(WAYS.values()):
            began = time.process_time()
            chosen.append(nardy.analyse(*turn, threads=1, **way)[0].move)
            seconds[i] += time.process_time() - began
        lost.append(losses(turn, chosen, rollouts))
    columns = dict(zip(WAYS, np.transpose(lost), strict=True))
    for (name, column), spent in zip(columns.items(), seconds / len(lost), strict=True):
        print(
            f"{name:8} {1000 * spent:8.2f} ms  loses {interval(column)}, "
            f"or {interval(column - columns['deep'])} more than deep"
        )


if __name__ == "__main__":
    main()
