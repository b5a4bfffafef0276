"""The cube networks, against endings whose cube is solved, and the samples that they learn from."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import nardy
import needs
from nardy import BACKGAMMON, LONG, Network, Position, Stakes, _core
from nardy._networks import tensor_file

ROOT = Path(__file__).resolve().parents[2]
STATES = 7
OPPONENTS_STATES = [0, 2, 1, 3, 5, 4, 6]
MONEY = Stakes()


def at_score(score):
    return Stakes(match_length=7, score=score)


def built_in(rules):
    return ROOT / "python/nardy/weights" / f"{rules.game}-cube.safetensors"


def samples_from(position, cube_file=None, trace=0.0):
    rules = position.rules
    cube_file = cube_file or built_in(rules)
    code = _core.rules_code(rules._native)
    starts = {"boards": position.to_array()[None], "rules": [code], "turns": [400]}
    return _core.cube_samples(
        Network.shipped(rules)._native, cube_file.read_bytes(), starts, 1, trace, 1
    )


@pytest.mark.parametrize("stakes", [MONEY, at_score((1, 3))], ids=repr)
@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_it_is_nearer_to_solved_cubes_than_one_efficiency_is(rules, stakes):
    boards = nardy.batch.self_play(rules, games=800).boards
    boards = boards[(boards[:, :, 0] >= 11).all(axis=1) & ~boards[:, :, 7:].any(axis=(1, 2))]
    chances = nardy.batch.evaluate(boards, rules)
    is_open = abs(chances[:, 0] - 0.6) < 0.3

    def unsolved(arrays):  # The engine solves no cube for an evaluator of the user's.
        return nardy.batch.evaluate(arrays, rules)

    errors = []
    for board, chance in zip(boards[is_open], chances[is_open], strict=True):
        position = Position.from_array(board, rules)
        exact, learned = (
            nardy.analyse_cube(position, stakes, depth=0, evaluator=evaluator)
            for evaluator in (None, unsolved)
        )
        usual = _core.cube_equities(rules._native, stakes._native, chance, 0.6)
        both = [(learned.no_double, learned.double_take), usual]
        errors.append(np.subtract(both, (exact.no_double, exact.double_take)))
    learned, usual = np.sqrt(np.square(errors).mean(axis=(0, 2)))
    assert len(errors) > 50
    assert learned < 0.7 * usual


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_a_side_with_hardly_a_gammon_is_not_too_good_to_double(rules):
    rows = nardy.batch.evaluate(nardy.batch.self_play(rules, games=200).boards, rules, stakes=MONEY)
    assert rows[(rows[:, 0] < 0.85) & (rows[:, 1] < 0.02), 5].max() == 1


@pytest.mark.parametrize("stakes", [MONEY, *map(at_score, [(5, 5), (5, 3), (1, 2)])], ids=repr)
@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_a_centred_cube_lies_between_the_owned_ones(rules, stakes):
    boards = nardy.batch.self_play(rules, games=60).boards
    theirs, centred, mine = (
        nardy.batch.evaluate(boards, rules, stakes=replace(stakes, owner=owner))[:, 5]
        for owner in ("theirs", None, "mine")
    )
    assert min((mine - centred).min(), (centred - theirs).min()) > -1e-6


@pytest.mark.parametrize("points", [5, 3])
def test_after_the_crawford_game_the_trailer_never_waits_with_a_take(points):
    for board in nardy.batch.self_play(BACKGAMMON, games=40).boards:
        position = Position.from_array(board, BACKGAMMON)
        cube = nardy.analyse_cube(position, at_score((points, 6)), depth=0)
        assert cube.should_double or not cube.should_take, position


def test_on_a_last_roll_the_cube_is_found_to_be_worth_nothing():
    samples = samples_from(Position.parse("backgammon 5 2 vs 1"))
    assert samples["live"][0, 1] > 0.2
    assert np.abs(samples["found"][0]).max() < 1e-6


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_a_sample_is_what_a_search_of_one_roll_finds(rules):
    samples = samples_from(Position.start(rules))
    errors = []
    for board, found in zip(samples["boards"], samples["found"], strict=True):
        owned = Stakes(cube=2, owner="mine")
        cube = nardy.analyse_cube(Position.from_array(board, rules), owned, depth=1)
        errors.append(cube.no_double - cube.evaluation.cubeless_equity - found[1])
    assert np.median(np.abs(errors)) < 1e-3
    assert samples["found"][:, 1].max() > 0.1


def test_a_sample_takes_on_the_later_errors_up_to_a_double(tmp_path):
    header, tensors = tensor_file.read(built_in(BACKGAMMON), "cube network", 1)
    flat, efficiency = tmp_path / "flat", _core.HIGHEST_EFFICIENCY / 2
    tensor_file.write(flat, "cube network", 1, header, {k: 0 * v for k, v in tensors.items()})
    plain, traced = (samples_from(Position.start(BACKGAMMON), flat, trace) for trace in (0, 0.8))
    errors = traced["found"] - efficiency * traced["live"]
    carried = (traced["found"] - plain["found"])[:-1]
    is_cut = carried == 0
    assert np.allclose(carried[~is_cut], -0.8 * errors[1:, OPPONENTS_STATES][~is_cut], atol=1e-5)
    assert (np.abs(carried).max(axis=0) > 0.01).all()
    assert is_cut[:, 0].sum() > is_cut[:, 1].sum()  # Nobody doubles the side that owns the cube.


def test_the_tool_trains_a_network_that_the_engine_reads(tmp_path):
    needs.module("torch")
    made = tmp_path / "cube.safetensors"
    tool = [sys.executable, ROOT / "tools/cube_network.py", "--game", "backgammon"]
    run = subprocess.run(
        [*tool, "--games", "50", "--output", made], capture_output=True, check=True
    )
    assert b"equity error" in run.stdout
    samples = samples_from(Position.start(BACKGAMMON), made, trace=0.85)
    assert samples["found"].shape == (len(samples["boards"]), STATES)
    assert 0.4 < samples["found"][:, 1].sum() / samples["live"][:, 1].sum() < 1.1
