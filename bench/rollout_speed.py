"""How much sooner than a base commit a rollout reaches a given error, on one core.

python bench/rollout_speed.py 954796f

The time to an error of 0.005 is scaled from a shorter run's time and stated variance, and summed
over the start and twenty played positions. The search for the moves to roll out counts once. Both
builds use their default options and their own shipped weights.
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
ERROR = 0.005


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


def seconds_needed(name: str, text: str, dice: Dice, seconds: float) -> float:
    """A run of two trials shows what does not grow with them."""

    def timed(trials: int) -> tuple[float, float]:
        began = time.process_time()
        found = WORK[name](Position.parse(text), dice, trials=trials)
        return time.process_time() - began, found

    fixed = min(timed(2)[0], timed(2)[0]) if WORK[name] is paired_variance else 0
    trials, spent = 36, 0.0
    while spent < seconds / 2:
        trials = trials * max(int(seconds / spent), 2) if spent else trials
        whole, found = timed(trials)
        spent = max(whole - fixed, whole / 8)
    return fixed + spent * found / ERROR**2


def chosen_turns(rules: nardy.Rules) -> list[tuple[str, Dice]]:
    import played  # The base build may lack what it needs.

    boards, dice = played.turns(rules, 4 * POSITIONS)
    positions = [Position.start(rules), *(Position.from_array(board, rules) for board in boards)]
    return [
        (str(position), roll)
        for position, roll in zip(positions, [(4, 4), *dice.tolist()], strict=True)
        if len(position.legal_moves(roll)) > 1 and 0.1 < nardy.evaluate(position).win < 0.9
    ][: 1 + POSITIONS]


def serve() -> None:
    """In the base build: answers each line with the time that it needs."""
    for line in sys.stdin:
        print(seconds_needed(*json.loads(line)), flush=True)


def compare(base: Path, games: list[str], names: list[str], seconds: float) -> None:
    """The builds take turns at each position, so that a busy spell slows both."""
    path = os.pathsep.join((str(base), *sys.path))
    with subprocess.Popen(
        [sys.executable, "-S", __file__, "--serve"],
        env={**os.environ, "PYTHONPATH": path},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def both(*arguments: Any) -> tuple[float, float]:
            print(json.dumps(arguments), file=process.stdin, flush=True)
            return float(process.stdout.readline()), seconds_needed(*arguments)

        for game in games:
            turns = chosen_turns(nardy.Rules(game))
            for name in names:
                both(name, *turns[0], seconds)  # Builds the tables.
                times = [both(name, *turn, seconds) for turn in turns]
                before, now = map(sum, zip(*times, strict=True))
                print(f"{game:11} {name:43} {before / now:5.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument(
        "base", nargs="?", default="HEAD", help="a commit, or a folder that holds its build"
    )
    parser.add_argument("--seconds", type=float, default=0.4, help="for each position")
    parser.add_argument("--game", nargs="+", default=["long", "backgammon"])
    parser.add_argument("-k", default="", help="only the work that has this in its name")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        serve()
        return
    with tempfile.TemporaryDirectory() as folder:
        base = Path(options.base)
        if not base.is_dir():
            base = guard.build(
                guard.check_out(options.base, Path(folder, "source")), Path(folder, "base")
            )
        compare(base, options.game, [name for name in WORK if options.k in name], options.seconds)


if __name__ == "__main__":
    main()
