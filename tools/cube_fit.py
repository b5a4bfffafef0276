"""Measures the numbers that set a game's cube play, for traits_of() in src/search/match_table.cpp.

python tools/cube_fit.py --game long
"""

import argparse
from random import Random

import numpy as np

import nardy
from nardy import Position, Stakes, _core
from nardy._analysis.evaluation import CHANCES

OWNED, GIVEN = Stakes(cube=2, owner="mine"), Stakes(cube=2, owner="theirs")


def undecided_positions(rules: nardy.Rules, count: int, random: Random) -> list[Position]:
    """One from each of `count` self-play games, with contact left and both sides in the game."""
    chosen: list[Position] = []
    while len(chosen) < count:
        position, game = Position.start(rules), []
        while position.outcome is None:
            if in_contact(position) and 0.2 < nardy.evaluate(position).win < 0.8:
                game.append(position)
            dice = random.randint(1, 6), random.randint(1, 6)
            position = position.play(nardy.analyse(position, dice, depth=0)[0].move)
        chosen.append(random.choice(game))
    return chosen


def in_contact(position: Position) -> bool:
    rearmost = max(position.mine), max(position.theirs)
    return max(rearmost) > 12 if position.rules.game == "long" else sum(rearmost) > 25


def ownership(position: Position, trials: int, seed: int) -> tuple[float, float]:
    """What owning the cube is worth: if it were fully alive, and in a rollout."""
    evaluation = nardy.evaluate(position, depth=2)
    chances = [getattr(evaluation, name) for name in CHANCES]
    rules = position.rules

    def live(stakes: Stakes) -> float:
        return _core.cube_equities(rules._native, stakes._native, chances, 1)[0]

    def rolled(stakes: Stakes) -> float:
        return nardy.analyse_cube(position, stakes, trials=trials, seed=seed).no_double

    return live(OWNED) - live(GIVEN), rolled(OWNED) - rolled(GIVEN)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--game", default="long")
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--trials", type=int, default=36)
    options = parser.parse_args()
    rules = nardy.Rules(options.game)

    start = nardy.rollout(Position.start(rules), trials=2592)
    print(f"gammon rate  {start.win_gammon + start.lose_gammon:.3f}")
    print(f"opening edge {start.win - 0.5:.3f}")

    positions = undecided_positions(rules, options.positions, Random(1))
    live, rolled = np.transpose([ownership(p, options.trials, i) for i, p in enumerate(positions)])
    efficiency = live @ rolled / (live @ live)
    error = np.std(rolled - efficiency * live, ddof=1) / np.sqrt(live @ live)
    print(f"efficiency   {efficiency:.3f} ±{error:.3f}")


if __name__ == "__main__":
    main()
