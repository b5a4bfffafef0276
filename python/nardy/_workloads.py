"""The work that `nardy bench` and the benchmarks time.

It uses the public API alone, so that the regression guard can run it against an older build.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

import nardy
from nardy import Position, Rules, Stakes

Turns = list[tuple[Position, tuple[int, int]]]
Job = Callable[[], int]  # Does some work on one thread, and says how many units that was.

BATCH = 2000
IN_A_MATCH = Stakes(match_length=7, score=(2, 3))
OPENING_ROLLS = ((6, 2), (4, 3), (5, 5), (3, 1), (6, 4), (2, 1))


@dataclass(frozen=True)
class Workload:
    name: str
    unit: str
    prepare: Callable[[Rules], Job]


@cache
def random_turns(rules: Rules) -> Turns:
    """Positions and their rolls from random games, the same whatever the order of the moves."""
    random, position = Random(1), Position.start(rules)
    turns: Turns = []
    while len(turns) < BATCH:
        dice = random.randint(1, 6), random.randint(1, 6)
        turns.append((position, dice))
        position = random.choice(sorted(map(position.play, position.legal_moves(dice)), key=_id))
        if position.outcome is not None:
            position = Position.start(rules)
    return turns


def _id(position: Position) -> str:
    return position.id


def as_arrays(turns: Turns) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    boards = np.stack([position.to_array() for position, _ in turns])
    return boards, np.array([dice for _, dice in turns], np.uint8)


def single_moves(turns: Turns) -> Job:
    def job() -> int:
        for position, dice in turns:
            len(position.legal_moves(dice))
        return len(turns)

    return job


def batch_moves(turns: Turns) -> Job:
    (boards, dice), rules = as_arrays(turns), turns[0][0].rules
    return lambda: len(nardy.batch.legal_moves(boards, dice, rules, threads=1)[1]) - 1


def evaluations(rules: Rules) -> Job:
    boards, _ = as_arrays(random_turns(rules))
    return lambda: len(nardy.batch.evaluate(boards, rules, threads=1))


def random_games(rules: Rules) -> Job:
    start = Position.start(rules)
    return lambda: nardy.rollout(start, trials=2592, policy="random", threads=1).trials


def network_games(rules: Rules, trials: int, **options: Any) -> Job:
    start = Position.start(rules)
    return lambda: nardy.rollout(start, trials=trials, threads=1, **options).trials


def deep_plays(rules: Rules) -> Job:
    turns = random_turns(rules)[10:30:4]
    return lambda: len([nardy.analyse(*turn, depth=2, threads=1) for turn in turns])


def reviewed_turns(rules: Rules) -> Job:
    match = nardy.Match(7, rules=rules)
    game = match.new_game()
    game.start(player=0)
    for dice in OPENING_ROLLS:
        game.play(nardy.best_move(game.position, game.roll(dice)))

    def job() -> int:
        nardy.review(match, depth=2, threads=1)
        return len(OPENING_ROLLS)

    return job


WORKLOADS = (
    Workload("Position.legal_moves", "calls", lambda rules: single_moves(random_turns(rules))),
    Workload("batch.legal_moves", "boards", lambda rules: batch_moves(random_turns(rules))),
    Workload("random rollout", "games", random_games),
    Workload("batch.evaluate", "boards", evaluations),
    Workload("plain rollout", "games", partial(network_games, trials=64, variance_reduction=False)),
    Workload("default rollout", "games", partial(network_games, trials=32)),
    Workload("cubeful rollout", "games", partial(network_games, trials=32, stakes=Stakes())),
    Workload("match rollout", "games", partial(network_games, trials=32, stakes=IN_A_MATCH)),
    Workload("analyse at depth 2", "plays", deep_plays),
    Workload("review at depth 2", "turns", reviewed_turns),
)


def throughput(job: Job, seconds: float) -> float:
    """Units a second of processor time, over at least `seconds`."""
    units, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds or not units:
        units += job()
    return units / spent
