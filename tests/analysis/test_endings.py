"""Small endings against a brute-force solver, and the bear-off tables against published figures."""

from functools import cache

import numpy as np
import pytest

import nardy
from nardy import Position, _core
from samples import ROLLS, chances

POINTS = np.array([2, 1, 1, -1, -1])


def flipped(values):
    win, gammon, triple, lose_gammon, lose_triple = values
    return np.array([1 - win, lose_gammon, lose_triple, gammon, triple])


@cache
def solve(position, lost_turns=0):
    """Expectimax on nothing but legal_moves. A run of lost turns is cut once it is negligible."""
    if position.outcome is not None:
        return np.array([0, 0, 0, position.outcome <= -2, position.outcome == -3], float)
    if lost_turns > 12:
        return np.array([0.5, 0, 0, 0, 0])
    total = np.zeros(5)
    for dice, weight in ROLLS:
        results = (
            flipped(solve(position.play(move), 0 if move.steps else lost_turns + 1))
            for move in position.legal_moves(dice)
        )
        total += weight * max(results, key=POINTS.dot)
    return total / 36


@pytest.mark.parametrize(
    "text",
    [
        "backgammon 6 4 2 vs 5:2 1",
        "backgammon 2:3 1:3 vs 3:2 2 1:2",
        "backgammon 9 3 vs 8 2",
        "backgammon checkers=3 2 1 vs 9 2 1",
        "long 6 5 1 vs 4 3:2",
        # The opposing checker on its 13 to 18 stands in the home of the side on roll.
        "long 6 5 vs 14",
        "long 6 4 vs 15",
        "long 13 vs 6 5 2",
        "long checkers=2 5 4 vs 14 1",
        "long checkers=2 14 vs 13",
    ],
)
def test_small_endings_are_exact(text):
    position = Position.parse(text)
    for depth in (0, 2):
        assert chances(nardy.evaluate(position, depth=depth)) == pytest.approx(
            solve(position), abs=2e-6
        )
    rolled = nardy.rollout(position, trials=36)
    assert chances(rolled) == pytest.approx(solve(position), abs=2e-6)


def test_a_checker_in_the_home_makes_a_difference():
    # The same race for the side on roll, but the opponent's 13 closes its ace point.
    blocked, free = Position.parse("long 6:2 5 2 vs 13"), Position.parse("backgammon 6:2 5 2 vs 13")
    assert abs(solve(blocked)[0] - solve(free)[0]) > 1e-3
    assert nardy.evaluate(blocked).win == pytest.approx(solve(blocked)[0], abs=2e-6)


@pytest.mark.parametrize(
    "text", ["long 2:3 1:5 vs 2:2 1:6", "long 1:3 vs 6:14 5", "backgammon 6:12 5:2 4 vs 2 1"]
)
def test_the_one_sided_table_is_near_exact(text):
    position = Position.parse(text)
    estimate = nardy.evaluate(position)
    assert chances(estimate) == pytest.approx(solve(position), abs=2e-4)
    assert 0 < estimate.win < 1 or 0 < estimate.win_gammon + estimate.lose_gammon < 1


@pytest.mark.parametrize(
    ("home", "rolls"), [("6:3 5:3 4:3 3:2 2:2 1:2", 8.13892), ("6:7 5:5 4:3", 10.5391)]
)
def test_published_mean_rolls(home, rolls):
    needed = _core.rolls_to_finish(Position.parse(f"{home} vs 1")._board)
    assert sum(needed) == pytest.approx(1, abs=1e-6)
    assert np.dot(needed, range(len(needed))) == pytest.approx(rolls, abs=6e-5)
