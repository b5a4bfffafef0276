"""Exact cubes, the laws of the cube, and no false certainty."""

import itertools
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import nardy
from nardy import BACKGAMMON, Position, Situation, Stakes
from nardy._rules.rules import ROLLS


@cache
def results_of(position, dice):
    return [position.play(move) for move in position.legal_moves(dice)]


@cache
def holding(position, stakes, lost_turns=0):
    """The slow way, in points for money and in chances less a half in a match."""
    total, theirs = 0, stakes.swapped()
    for dice in ROLLS if lost_turns < 8 else ():
        results = results_of(position, dice)
        lost = lost_turns + 1 if results == [position.swapped()] else 0
        total -= len(set(dice)) * min(value(result, theirs, lost) for result in results)
    return total / 36


def payoff(rules, stakes, points):
    if not stakes.match_length:
        return stakes.cube * points
    mine, theirs = (stakes.match_length - won for won in stakes.score)
    mine, theirs = mine - max(points, 0) * stakes.cube, theirs + min(points, 0) * stakes.cube
    if min(mine, theirs) <= 0:
        return 0.5 if mine <= 0 else -0.5
    return nardy.match_equity(mine, theirs, rules) - 0.5


def doubled(stakes):
    return replace(stakes, cube=2 * stakes.cube, owner="theirs")


@cache
def value(position, stakes, lost_turns):
    if position.outcome is not None:
        return payoff(position.rules, stakes, position.outcome)
    wait = holding(position, stakes, lost_turns)
    if not stakes.may_double:
        return wait
    return max(
        wait, min(holding(position, doubled(stakes), lost_turns), payoff(position.rules, stakes, 1))
    )


@pytest.mark.parametrize(
    "stakes",
    [
        Stakes(),
        Stakes(cube=2, owner="mine"),
        Stakes(cube_limit=2),
        Stakes(match_length=7, score=(1, 4)),
    ],
    ids=repr,
)
@pytest.mark.parametrize(
    "text", ["backgammon 6 5 2 vs 6 2 1", "long 9 3 vs 8 2", "long checkers=2 14 3 vs 4 1"]
)
def test_the_cube_of_a_short_ending_is_exact(text, stakes):
    position = Position.parse(text)
    win, loss = (payoff(position.rules, stakes, points) for points in (1, -1))
    exact = [
        (2 * holding(position, s) - win - loss) / (win - loss) for s in (stakes, doubled(stakes))
    ]
    for options in {"depth": 0}, {"depth": 2}, {"trials": 2}:
        cube = nardy.analyse_cube(position, stakes, **options)
        assert [cube.no_double, cube.double_take] == pytest.approx(exact, abs=1e-4)
        assert not cube.no_double_stderr


def test_a_redouble_that_the_model_missed():
    cube = nardy.analyse_cube(
        Position.parse("backgammon 6 5 2 1 vs 6 2 1:2"), Stakes(cube=2, owner="mine")
    )
    assert (cube.no_double, cube.double_take) == pytest.approx((0.424, 0.546), abs=1e-3)


@pytest.mark.parametrize("rules", [nardy.LONG, BACKGAMMON], ids=str)
def test_owning_the_cube_beats_a_dead_one_which_beats_not_owning_it(rules):
    boards = nardy.batch.self_play(rules, games=12).boards
    boards = boards[boards[:, :, 0].min(axis=1) < 9]
    for cube, score in itertools.product((2, 4), itertools.product(range(10), repeat=2)):
        owned = Stakes(cube=cube, owner="mine", match_length=11, score=score)
        mine, dead, theirs = (
            nardy.batch.evaluate(boards, rules, stakes=stakes)[:, 5]
            for stakes in (owned, replace(owned, cube_limit=cube), replace(owned, owner="theirs"))
        )
        assert min((mine - dead).min(), (dead - theirs).min()) > -1e-5, owned


def test_the_first_cube_decision_is_rolled_out():
    position = Position.parse(
        "backgammon bar:2 19 13:2 8:2 7:2 6:2 5:2 4:2 vs 22:2 16 4:3 3:2 2:3 1:4"
    )
    for weights in "default", "v1":
        options = {"trials": 144, "weights": weights}
        result = nardy.rollout(position, stakes=Stakes(), **options)
        assert result.equity == nardy.analyse_cube(position, **options).evaluation.equity
        assert result.stderr > 0.01


@pytest.mark.parametrize(
    ("theirs", "action"),
    [("11:2 9 8 6:4 5:3 4:3 3", "no_double"), ("12:2 11 9 6:4 5:4 4:2 3", "double_take")],
)
def test_a_beaten_cube_action_is_dropped_and_the_other_goes_on(theirs, action):
    position = Position.parse(f"backgammon 11 10 9 7 6:3 5:3 4:3 3:2 vs {theirs}")
    judged = []

    def judge(boards):
        judged.append(len(boards))
        return nardy.batch.evaluate(boards, BACKGAMMON)

    options = {
        "trials": 720,
        "truncate": 2,
        "evaluator": judge,
        "stakes": Stakes(),
        "threads": 1,
        "variance_reduction": False,
    }
    both = nardy.analyse_cube(position, **options)
    for_both = sum(judged)
    result = nardy.rollout(position, **options)
    assert (result.trials, result.equity) == (720, getattr(both, action))
    assert 0.55 < sum(judged) / for_both - 1 < 0.8


def test_moves_are_dropped_where_the_opponents_cube_is_rolled_out():
    position = Position.parse("backgammon 13 12 11 9 6:4 5:3 4:3 3 vs 11 10 9 7 6:3 5:3 4:3 3:2")
    ranked = nardy.analyse(position, (2, 1), stakes=Stakes(), trials=720, truncate=2, contenders=20)
    assert (ranked[0].trials, ranked[19].trials) == (720, 144)


def test_a_sample_without_variance_does_not_meet_a_target():
    position = Position.parse("backgammon 5 4 3 2:2 1 vs 5:2 4:2 3:3 1:3")
    truth = nardy.rollout(position, policy="greedy", trials=200_000).equity
    results = [
        nardy.rollout(position, policy="greedy", target_stderr=0.002, seed=s) for s in range(40)
    ]
    assert min(result.stderr for result in results) > 0
    assert np.mean([abs(r.equity - truth) < 2 * r.stderr for r in results]) > 0.85


@pytest.mark.parametrize("depth", [0, 1, 2])
def test_a_decided_game_is_finished_soonest(depth):
    position = Position.parse("long 3 2:2 1:2 vs 19:4 2 1:10")
    assert str(nardy.best_move(position, (5, 1), depth=depth)) == "3/off 1/off"


def test_a_cube_at_its_limit_is_dead():
    situation = Situation.parse("XGID=-BBBBBB------------bbbbbc-:3:1:1:00:0:0:0:0:3")
    cube = nardy.analyse_cube(situation.position, situation.stakes)
    assert not cube.available
    assert cube.no_double == pytest.approx(cube.evaluation.cubeless_equity, abs=1e-6)


def test_without_the_cube_a_match_values_the_cubeless_results():
    position = Position.parse("backgammon 13:3 8:3 7:2 6:3 5:2 4:2 vs 24:2 22 13:4 8:3 6:5")
    worth = nardy.evaluate(position, stakes=Stakes(match_length=2, score=(0, 1), cube_limit=1))
    assert worth.match_win == pytest.approx((worth.win + worth.win_gammon) / 2, abs=1e-6)


def test_filters_widen_with_depth_and_none_judges_every_move():
    situation = Situation.parse("XGID=-aBBBBBC--------bbbeab---B:1:-1:1:11:0:0:0:3:10")
    asked = situation.position, situation.dice
    best = nardy.analyse(*asked, stakes=situation.stakes, depth=3)[0]
    assert str(best.move) == "bar/24(2) 2/1*(2)"
    assert {each.depth for each in nardy.analyse(*asked, depth=1, filter="none")} == {1}
