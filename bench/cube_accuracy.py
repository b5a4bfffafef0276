"""How far the equities of a cube decision are from its rollout, as a root mean square.

python bench/cube_accuracy.py

Beside the search, it shows the model with one efficiency for all positions, as other programs have.
"""

import argparse

import numpy as np

import nardy
import played
from accuracy import root_of_mean
from nardy import BACKGAMMON, LONG, Position, Rules, Stakes, _core
from nardy._analysis.evaluation import CHANCES

ONE_EFFICIENCY = {"long": 0.79, "backgammon": 0.68}
MONEY, MATCH = Stakes(), Stakes(match_length=7, score=(1, 3))

SETS: dict[str, tuple[Rules, played.Test, Stakes]] = {
    "long": (LONG, played.not_yet_home, MONEY),
    "long-match": (LONG, played.not_yet_home, MATCH),
    "backgammon": (BACKGAMMON, played.in_contact, MONEY),
    "backgammon-match": (BACKGAMMON, played.in_contact, MATCH),
    "containment": (BACKGAMMON, played.is_containment, MONEY),
}


def cube_positions(rules: Rules, test: played.Test, count: int) -> list[Position]:
    """Those in which the side on roll might think of doubling."""

    def is_wanted(boards: played.Boards) -> np.ndarray:
        return test(boards) & (abs(nardy.batch.evaluate(boards, rules)[:, 0] - 0.68) < 0.12)

    return [Position.from_array(board, rules) for board in played.turns(rules, count, is_wanted)[0]]


def by_one_efficiency(position: Position, stakes: Stakes) -> tuple[float, float]:
    evaluation, rules = nardy.evaluate(position, depth=0), position.rules
    chances = [getattr(evaluation, name) for name in CHANCES]
    return _core.cube_equities(rules._native, stakes._native, chances, ONE_EFFICIENCY[rules.game])


def by_search(position: Position, stakes: Stakes, depth: int) -> tuple[float, float]:
    cube = nardy.analyse_cube(position, stakes, depth=depth)
    return cube.no_double, cube.double_take


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--trials", type=int, default=144)
    options = parser.parse_args()
    for name in options.sets:
        rules, test, stakes = SETS[name]
        positions = cube_positions(rules, test, options.positions)
        rolled = [
            nardy.analyse_cube(position, stakes, trials=options.trials, seed=seed)
            for seed, position in enumerate(positions)
        ]
        truth = np.array([(cube.no_double, cube.double_take) for cube in rolled])
        noise = np.array([(cube.no_double_stderr, cube.double_take_stderr) for cube in rolled])
        for method, guesses in {
            "one efficiency": [by_one_efficiency(p, stakes) for p in positions],
            "depth 0": [by_search(p, stakes, 0) for p in positions],
            "depth 2": [by_search(p, stakes, 2) for p in positions],
        }.items():
            root, margin = root_of_mean(((guesses - truth) ** 2 - noise**2).mean(axis=1))
            print(f"{name:17} {method:15} {root:.3f} ±{margin:.3f}", flush=True)


if __name__ == "__main__":
    main()
