"""The C API gives the Python API's answers, bit for bit. tests/capi/ holds its refusals."""

import csv
import hashlib
import math
import pickle
import re
from ctypes import c_void_p
from itertools import islice
from random import Random

import numpy as np
import pytest

import c_api
import nardy
import needs
import positions
from c_api import at, must, table
from nardy import BACKGAMMON, LONG, Network, Position, Rules, Stakes
from nardy._networks import tensor_file
from nardy.capi import Engine

STORED = needs.STORED
GAMES = pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
STAKES = [
    None,
    Stakes(),
    Stakes(jacoby=True, beavers=True),
    Stakes(cube=4, owner="mine"),
    Stakes(cube=2, owner="theirs"),
    Stakes(cube=2**15, owner="mine"),
    Stakes(match_length=7, score=(2, 4)),
    Stakes(match_length=5, score=(3, 0), cube=2, owner="mine"),
    Stakes(match_length=5, score=(1, 4)),
    Stakes(match_length=5, score=(4, 1), crawford=True),
]
REASONS = dict(enumerate(re.findall(r"NARDY_REASON_(\w+)", (STORED / "c-api.txt").read_text())))
START = Position.start()


def turns(rules, every):
    """Some turns of a game, with its end."""
    played = list(positions.game(Random(3), rules))
    return played[::-every]


def assert_same(ours, expected):
    for name, _ in c_api.Evaluation._fields_:
        value = getattr(ours, name)
        assert (None if math.isnan(value) else value) == getattr(expected, name), name


def test_the_versions_are_the_packages():
    assert table.version().decode() == nardy.__version__
    assert table.api_version() == table.table_version >= 1


@pytest.mark.parametrize("rules", positions.EVERY_RULES, ids=str)
def test_moves(rules):
    random = Random(1)
    moves, results = (c_api.Move * c_api.MAX_MOVES)(), (c_api.Board * c_api.MAX_MOVES)()
    count, result = c_api.SIZE(), c_api.Board()
    for _ in range(25):
        position, dice = positions.set_up(random, rules), positions.roll(random)
        must(table.generate(*at(position), *dice, moves, results, len(moves), count))
        expected = position.legal_moves(dice)
        assert count[0] == len(expected)
        for move, ours, board in islice(zip(expected, moves, results, strict=False), 40):
            assert c_api.steps_of(ours) == move.steps
            must(table.check(*at(position), *dice, ours, None, result))
            assert bytes(board) == bytes(result) == position.play(move).to_array().tobytes()


@GAMES
def test_the_start_and_the_outcome(rules):
    board, points = c_api.Board(), c_api.INT()
    must(table.start(c_api.engine_for(rules), board))
    assert c_api.position_of(board, rules) == Position.start(rules)
    for position, _ in turns(rules, 20):
        must(table.outcome(*at(position), points))
        assert points[0] == (position.outcome or 0)


def test_an_illegal_move_gets_its_reason_and_its_message():
    reason, seen = c_api.INT(), set()
    with needs.CASES.joinpath("illegal.tsv").open() as file:
        for case in csv.DictReader(file, delimiter="\t"):
            position = Position.parse(f"{case['rules']} {case['position']}")
            dice = tuple(map(int, case["dice"]))
            with pytest.raises(nardy.IllegalMoveError) as refusal:
                position.parse_move(case["play"], dice)
            hops = re.findall(r"(\d+)/(\d+)(?:\((\d)\))?", case["play"].replace("off", "0"))
            move = c_api.move_of([(int(a), int(b)) for a, b, n in hops for _ in range(int(n or 1))])
            assert table.check(*at(position), *dice, move, reason, None) == c_api.ILLEGAL_MOVE
            assert REASONS[reason[0]] == case["reason"].upper()
            assert c_api.last_error() in str(refusal.value)
            seen.add(case["reason"])
    assert len(seen) >= 10


@GAMES
@pytest.mark.parametrize(("depth", "every"), [(0, 3), (1, 17), (2, 500)])
def test_analysis(rules, depth, every):
    ranked, count = (c_api.RankedMove * c_api.MAX_MOVES)(), c_api.SIZE()
    for position, dice in [*turns(rules, every), (Position.start(rules), (2, 1))]:
        for stakes in STAKES[:: 1 + 2 * depth]:
            how = {"depth": depth, "stakes": stakes}
            assert_same(c_api.evaluate(position, **how), nardy.evaluate(position, **how))
            expected = nardy.analyse(position, dice, **how)
            native = c_api.stakes_of(stakes)
            must(table.analyse(*at(position), *dice, native, depth, ranked, len(ranked), count))
            for ours, each in zip(ranked[: count[0]], expected, strict=True):
                assert (c_api.steps_of(ours.move), ours.depth) == (each.move.steps, each.depth)
                assert bytes(ours.result) == position.play(each.move).to_array().tobytes()
                assert_same(ours.evaluation, each)
            if expected:
                best = expected[0].move
                assert c_api.choose(position, dice, **how) == (best.steps, position.play(best))


@GAMES
def test_cube_decisions(rules):
    ours, advice = c_api.CubeAnalysis(), set()
    for position, _ in turns(rules, 3)[1:]:
        for stakes in STAKES:
            must(table.analyse_cube(*at(position), c_api.stakes_of(stakes), 0, ours))
            expected = nardy.analyse_cube(position, stakes or Stakes(), depth=0)
            assert_same(ours.evaluation, expected.evaluation)
            for name, _ in c_api.CubeAnalysis._fields_[1:]:
                assert getattr(ours, name) == getattr(expected, name), name
            advice.add((ours.should_double, ours.should_take))
    assert len(advice) >= 3


@GAMES
@pytest.mark.parametrize(
    ("in_c", "in_python"),
    [
        ({"policy": 2}, {"policy": "random"}),
        ({"policy": 2, "target_error": 0.05}, {"policy": "random", "target_stderr": 0.05}),
        ({"policy": 1, "trials": 40, "threads": 3}, {"policy": "greedy", "trials": 40}),
        (
            {"policy": 1, "trials": 4, "luck": 1},
            {"policy": "greedy", "trials": 4, "variance_reduction": True},
        ),
        ({"trials": 4, "seed": 2**64 - 1}, {"trials": 4, "seed": 2**64 - 1}),
        ({"trials": 20, "luck": 2}, {"trials": 20, "variance_reduction": False}),
        ({"trials": 3, "depth": 1, "truncate": 3}, {"trials": 3, "depth": 1, "truncate": 3}),
        ({"trials": 4, "stakes": STAKES[6]}, {"trials": 4, "stakes": STAKES[6]}),
    ],
)
def test_rollouts(rules, in_c, in_python):
    start = Position.start(rules)
    ours, expected = c_api.roll_out(start, **in_c), nardy.rollout(start, **in_python)
    assert (ours.trials, ours.standard_error) == (expected.trials, expected.stderr)
    assert_same(ours.evaluation, expected)


@pytest.fixture
def own_weights(tmp_path):
    tensors = dict(Network.shipped("long", "v1")._tensors)
    tensors["output.bias"] = tensors["output.bias"] + (1 << 22)
    tensors["notes"] = np.arange(3.0)
    path = tmp_path / "мои.safetensors"
    Network._of("long", tensors, {"command": 'нарды "\\\n', "loss": [math.nan, -1e-9]}).save(path)
    return path


def refusal(path, rules=LONG):
    engine = c_void_p(1)
    assert table.engine_new(c_api.rules_of(rules), bytes(path), engine) == c_api.INVALID_WEIGHTS
    assert not engine
    assert c_api.last_error().startswith(f"{path}: ")
    return c_api.last_error()


def test_a_users_weights(own_weights):
    ours = c_api.evaluate(START, weights=own_weights)
    assert_same(ours, nardy.evaluate(START, weights=own_weights))
    assert ours.win > c_api.evaluate(START).win + 0.1


@GAMES
def test_stored_weights_still_open(rules):
    path = STORED / f"weights-1-{rules.game}.safetensors"
    start = Position.start(rules)
    assert_same(c_api.evaluate(start, weights=path), nardy.evaluate(start, weights=path))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "too short"),
        (lambda data: data[:-100], "outside the file"),
        (lambda data: data + b"\0", "do not fill"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "checksum"),
        (lambda data: b"not weights at all", "not a safetensors file"),
        (lambda data: (9999).to_bytes(8, "little") + b"[" * 9999, "nested too deeply"),
        (lambda data: data.replace(b'"nardy":', b'"other":'), "does not hold nardy"),
        (lambda data: data.replace(b'format\\": 1', b'format\\": 9'), "format 9"),
        (lambda data: data.replace(b"inputs 1", b"inputs 7"), "architecture 'inputs 7"),
        (lambda data: data.replace(b"[64,32]", b"[32,64]"), "checksum"),
    ],
)
def test_damaged_weights_are_refused(own_weights, damage, cause):
    own_weights.write_bytes(damage(own_weights.read_bytes()))
    assert cause in refusal(own_weights)


def test_the_wrong_file_is_refused(own_weights):
    assert "trained for the game 'long'" in refusal(own_weights, BACKGAMMON)
    assert "no such file" in refusal(own_weights.with_name("absent"))
    assert "no such file" in refusal(own_weights.parent)


def test_the_checksum_is_right_for_every_length_of_the_last_block(tmp_path):
    for length in range(100, 164):
        tensor_file.write(tmp_path / "file", "notes", 1, {}, {"a": np.ones(length, np.uint8)})
        header, _ = tensor_file.read(tmp_path / "file", "notes", 1)
        message = f"a uint8 [{length}]".encode() + b"\1" * length
        assert header["sha256"] == hashlib.sha256(message).hexdigest()


def test_an_engine_from_python_has_its_rules_and_weights(own_weights):
    start = Position.start(Rules(checkers=5))
    engine = pickle.loads(pickle.dumps(Engine(start.rules, weights=own_weights)))
    ours = c_api.Evaluation()
    must(table.evaluate(engine.address, start.to_array().tobytes(), None, 0, ours))
    assert_same(ours, nardy.evaluate(start, weights=own_weights))
    with pytest.raises(nardy.WeightsError, match="trained for the game 'long'"):
        Engine(BACKGAMMON, weights=own_weights)
