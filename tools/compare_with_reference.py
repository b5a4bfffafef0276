"""Compares the engine with the naive reference on many positions, under every option.

python tools/compare_with_reference.py [POSITIONS] [--seed N]
"""

import argparse
import itertools
import sys
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "support"))

import nardy
import positions
import reference


def sides(position):
    return tuple(map(tuple, position.to_array().tolist()))


def compare(position, dice):
    """Raises AssertionError unless each result comes once, by steps that are legal in order."""
    case = f"{position} with {dice}"
    plays = reference.Turn(position.rules, *sides(position), dice).plays()
    by_steps = {reference.as_steps(run): result for run, result in plays.items()}
    moves = position.legal_moves(dice)
    results = [sides(position.play(move))[::-1] for move in moves]
    assert sorted(results) == sorted(set(plays.values())), case
    assert [by_steps.get(move.steps) for move in moves] == results, case
    assert position.outcome == reference.outcome(position.rules, *sides(position)), case


def compare_results(position, dice):
    """The quicker check for long runs: the same results, each once."""
    expected = reference.Turn(position.rules, *sides(position), dice).results()
    after, _ = nardy.batch.legal_moves([position.to_array()], [dice], position.rules, threads=1)
    rows = sorted(bytes(theirs + mine) for mine, theirs in expected)
    assert sorted(row.tobytes() for row in after) == rows, f"{position} with {dice}"


def cases(random):
    """A game and 200 set-ups under each set of options in turn; a third are backgammon."""
    for turn, long_rules in enumerate(itertools.cycle(positions.LONG_RULES)):
        for rules in (long_rules, positions.EVERY_RULES[-1])[: 1 + turn % 2]:
            yield from positions.game(random, rules, builds_walls=rules.game == "long")
            for _ in range(200):
                yield positions.set_up(random, rules), positions.roll(random)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("positions", type=int, nargs="?", default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for case in itertools.islice(cases(Random(arguments.seed)), arguments.positions):
        compare_results(*case)
    print(f"The engine and the reference agree on {arguments.positions:,} positions.")


if __name__ == "__main__":
    main()
