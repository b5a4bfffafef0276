"""How quickly one core feeds a user's evaluator, and encodes boards for it."""

import numpy as np
import pytest

import nardy
from nardy import Player, Position, batch
from nardy._workloads import as_arrays, random_turns, throughput
from samples import GAMES

BOARDS_A_SECOND = 5_000_000


class Trivial:
    """Counts the boards, and calls each an even game."""

    def __init__(self):
        self.boards = 0

    def __call__(self, boards):
        self.boards += len(boards)
        chances = np.zeros((len(boards), 5), np.float32)
        chances[:, 0] = 0.5
        return chances


def calls(rules):
    turns, start = random_turns(rules), Position.start(rules)
    (boards, dice), some = as_arrays(turns), turns[::100]

    def duel(evaluator, threads):
        player = Player(evaluator=evaluator)
        nardy.duel(player, player, rules, variance_reduction=False, threads=threads)

    return {
        "evaluate": lambda **options: [nardy.evaluate(at, depth=2, **options) for at, _ in some],
        "analyse": lambda **options: [nardy.analyse(*turn, **options) for turn in some],
        "rollout": lambda **options: nardy.rollout(start, trials=72, **options),
        "plain rollout": lambda **options: nardy.rollout(
            start, variance_reduction=False, **options
        ),
        "batch.best_moves": lambda **options: batch.best_moves(boards, dice, rules, **options),
        "duel": duel,
    }


@pytest.mark.parametrize("name", calls(nardy.LONG))
@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_feeding_an_evaluator(scoreboard, rules, name):
    call = calls(rules)[name]

    def job():
        evaluator = Trivial()
        call(evaluator=evaluator, threads=1)
        return evaluator.boards

    scoreboard.compare(
        f"own evaluator in {name}, {rules}",
        ours=lambda: throughput(job, 0.1),
        peer=lambda: BOARDS_A_SECOND,
        peer_name="the goal",
        unit="boards/s",
        rounds=3,
        target=1,
    )


def tesauro_by_numpy(boards):
    counts = np.arange(16)
    units = np.float32([counts >= 1, counts >= 2, counts >= 3, np.maximum(counts - 3, 0) / 2]).T
    inputs = np.zeros((len(boards), 198), np.float32)
    for side, first in enumerate((0, 98)):
        inputs[:, first : first + 96] = units.take(boards[:, side, 1:25], axis=0).reshape(-1, 96)
        inputs[:, first + 96] = boards[:, side, 25] / 2
        inputs[:, first + 97] = boards[:, side, 0] / 15
    inputs[:, 196] = 1
    return inputs


def test_encoding(scoreboard):
    rules = nardy.BACKGAMMON
    boards, _ = as_arrays(random_turns(rules))
    assert np.array_equal(batch.encode(boards, rules), tesauro_by_numpy(boards))
    scoreboard.race(
        "Tesauro's inputs",
        ours=lambda: len(batch.encode(boards, rules, threads=1)),
        peer=lambda: len(tesauro_by_numpy(boards)),
        peer_name="NumPy",
        unit="boards",
    )
