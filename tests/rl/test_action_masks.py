"""The masks allow every order of every legal play, and nothing else."""

import csv
from copy import deepcopy
from random import Random

import numpy as np
import pytest

import needs
import positions
import reference
from nardy import BACKGAMMON, LONG, Position, Rules

rl = needs.module("nardy.rl")

with (needs.CASES / "moves.tsv").open() as file:
    CASES = list(csv.DictReader(file, delimiter="\t"))


def allowed_plays(position, dice):
    """Follows every allowed action to the end of the turn: {((source, die), ...): both sides}."""
    env = rl.AECEnv(position.rules)
    env.reset(seed=0, options={"position": position, "dice": dice})
    found = {}

    # Copying the engine's part alone is a hundred times quicker than copying the environment.
    def follow(episodes, steps):
        (observation,), (mask,) = episodes.observe(0)
        if episodes.movers()[0] == 1:
            assert not episodes.forfeited()[0]
            found[steps] = tuple(observation[:26].tolist()), tuple(observation[26:52].tolist())
            return
        actions = np.flatnonzero(mask).tolist()
        assert actions, "a dead end"
        for action in actions:
            branch = deepcopy(episodes)
            branch.step(np.array([action], np.uint8), 1)
            source, die = divmod(action - 1, 6)
            follow(branch, (*steps, (source + 1, die + 1)) if action else steps)

    follow(env._games.episodes, ())
    return found


def check(position, dice):
    allowed = allowed_plays(position, dice)
    turn = reference.Turn(position.rules, *position.to_array().tolist(), dice)
    assert allowed == turn.plays(), (position, dice)
    results = (position.play(move).to_array().tolist() for move in position.legal_moves(dice))
    assert set(allowed.values()) == {(tuple(mine), tuple(theirs)) for theirs, mine in results}
    return allowed


def test_the_cases_that_each_rule_decides():
    for case in CASES:
        check(Position.parse(f"{case['rules']} {case['position']}"), tuple(map(int, case["dice"])))


@pytest.mark.parametrize("rules", positions.EVERY_RULES, ids=str)
def test_set_up_positions(rules):
    random = Random(str(rules))
    for _ in range(150 if rules == BACKGAMMON else 15):
        check(positions.set_up(random, rules), positions.roll(random))


@pytest.mark.parametrize("rules", [LONG, Rules(block="home", block_in_passing=True)], ids=str)
def test_a_game_between_wall_builders(rules):
    for position, dice in positions.game(Random(2), rules, builds_walls=True):
        if position.outcome is None:
            check(position, dice)


@pytest.mark.parametrize("block", ["ahead", "home", "never"])
def test_positions_where_a_block_in_passing_decides(block):
    random, strict, checked = Random(block), Rules(block=block), 0
    while checked < 8:
        position, dice = positions.set_up(random, strict), positions.roll(random)
        lenient = positions.under(position, block_in_passing=True)
        if len(position.legal_moves(dice)) != len(lenient.legal_moves(dice)):
            assert check(position, dice) != check(lenient, dice)
            checked += 1


@pytest.mark.parametrize(
    ("text", "dice", "plays"),
    [
        pytest.param("24:15 vs 24:15", (6, 5), {((24, 6), (18, 5)), ((24, 5), (19, 6))}, id="head"),
        pytest.param("20 vs 21", (6, 5), {((20, 6),)}, id="larger die"),
        pytest.param("20 vs 21 2", (6, 5), {((20, 5),)}, id="smaller die"),
        pytest.param("20 vs 3 2", (6, 5), {()}, id="lost turn"),
        # 20/14 is open, but would leave no 5 to play.
        pytest.param("20 13 vs 21 20 3", (6, 5), {((13, 6), (7, 5))}, id="whole roll"),
    ],
)
def test_examples(text, dice, plays):
    assert check(Position.parse(text), dice).keys() == plays
