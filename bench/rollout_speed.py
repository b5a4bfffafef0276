"""How much sooner than a base commit a rollout reaches a given error, on one core.

python bench/rollout_speed.py 954796f

The time to an error is a run's time times its stated variance, summed over the start and twenty
played positions. Both builds use their default options and their own shipped weights.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import guard
import nardy
from nardy import Position, Stakes

Dice = tuple[int, int]
POSITIONS = 20


def variance(position: Position, _: Dice, **options: Any) -> float:
    return nardy.rollout(position, threads=1, **options).stderr ** 2


def paired_variance(position: Position, dice: Dice, trials: int) -> float:
    ranked = nardy.analyse(
        position, dice, trials=trials, contenders=2, drop_beaten=False, threads=1
    )
    return ranked[1].loss_stderr ** 2


def plain_trials(position: Position, _: Dice, trials: int) -> float:
    return 1 / nardy.rollout(position, trials=trials, variance_reduction=False, threads=1).trials


WORK: dict[str, Callable[..., float]] = {
    "trials a second without variance reduction": plain_trials,
    "a position's equity": variance,
    "the difference between two moves": paired_variance,
    "a depth-1 player": partial(variance, depth=1),
    "cubeful": partial(variance, stakes=Stakes()),
    "in a match": partial(variance, stakes=Stakes(match_length=7, score=(2, 3))),
}


def work(name: str, turns: list[tuple[str, Dice]], seconds: float) -> float:
    """Trials grow until a run is long enough for its setting up not to count."""
    total = 0.0
    nardy.rollout(Position.parse(turns[0][0]), trials=36, threads=1)  # Builds the tables.
    for text, dice in turns:
        trials, spent = 18, 0.0
        while spent < seconds / 2:
            trials = trials * max(int(seconds / spent), 2) if spent else trials
            began = time.process_time()
            found = WORK[name](Position.parse(text), dice, trials=trials)
            spent = time.process_time() - began
        total += spent * found
    return total


def chosen_turns(rules: nardy.Rules) -> list[tuple[str, Dice]]:
    import played  # The base build may lack what it needs.

    boards, dice = played.turns(rules, 4 * POSITIONS)
    positions = [Position.start(rules), *(Position.from_array(board, rules) for board in boards)]
    return [
        (str(position), roll)
        for position, roll in zip(positions, [(4, 4), *dice.tolist()], strict=True)
        if len(position.legal_moves(roll)) > 1 and 0.1 < nardy.evaluate(position).win < 0.9
    ][: 1 + POSITIONS]


def in_base(installed: Path, arguments: tuple[object, ...]) -> float:
    path = os.pathsep.join((str(installed), *sys.path))
    command = [sys.executable, "-S", __file__, "--worker", json.dumps(arguments)]
    return float(subprocess.check_output(command, env={**os.environ, "PYTHONPATH": path}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument(
        "base", nargs="?", default="HEAD", help="a commit, or a folder that holds its build"
    )
    parser.add_argument("--seconds", type=float, default=0.4, help="for each position")
    parser.add_argument("--game", nargs="+", default=["long", "backgammon"])
    parser.add_argument("--worker", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.worker:
        print(work(*json.loads(options.worker)))
        return
    with tempfile.TemporaryDirectory() as folder:
        base = Path(options.base)
        if not base.is_dir():
            base = guard.build(
                guard.check_out(options.base, Path(folder, "source")), Path(folder, "base")
            )
        for game in options.game:
            turns = chosen_turns(nardy.Rules(game))
            for name in WORK:
                arguments = name, turns, options.seconds
                print(
                    f"{game:11} {name:43} {in_base(base, arguments) / work(*arguments):5.2f}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
