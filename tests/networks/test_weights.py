"""Weights files: what is refused, and what stays readable."""

import csv
import itertools
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import nardy
import needs
from nardy import Network, Position, WeightsError
from nardy._networks import tensor_file

START = Position.start()
SHIPPED = Path(nardy.__file__).with_name("weights")


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "mine.safetensors"
    Network.shipped("long", "v1").save(path)
    return path


def test_the_shipped_weights_say_how_they_were_made():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 12_000_000
    for game, name in itertools.product(("long", "backgammon"), ("default", "large", "v1")):
        network = Network.shipped(game, name)
        assert f"nardy train --game {game}" in network.training["command"]
        assert f"--seed {network.training['seed']}" in network.training["command"]


def test_saved_and_pickled_weights_are_the_same(saved):
    shipped = Network.shipped()
    shipped.save(saved)
    assert Network.load(saved) == shipped == pickle.loads(pickle.dumps(shipped))
    assert nardy.evaluate(START, weights=saved) == nardy.evaluate(START)


def test_the_safetensors_package_reads_and_writes_the_same_files(tmp_path):
    safetensors = needs.module("safetensors.numpy")
    types = ("bool", "uint8", "int16", "float16", "int32", "float32", "int64", "float64")
    tensors = {name: np.arange(15).reshape(3, 5).T.astype(name) for name in types}
    tensors |= {"scalar": np.array(7), "empty": np.zeros((0, 2))}
    tensor_file.write(tmp_path / "ours", "test", 1, {}, tensors)
    loaded = safetensors.load_file(tmp_path / "ours")
    for read in loaded, tensor_file.tensors_of(safetensors.save(loaded)):
        assert read.keys() == tensors.keys()
        for name, tensor in tensors.items():
            np.testing.assert_array_equal(read[name], tensor, strict=True)


def test_other_weights_give_other_numbers():
    tensors = dict(Network.shipped("long", "v1")._tensors)
    tensors["output.bias"] = tensors["output.bias"] + (1 << 22)
    hopeful = Network._of("long", tensors)
    assert nardy.evaluate(START, weights=hopeful).win > nardy.evaluate(START).win + 0.15


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[:-100], "damaged"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "checksum"),
        (lambda data: b"not weights at all", "not a safetensors file"),
        (lambda data: data.replace(b'"nardy":', b'"other":'), "does not hold nardy"),
        (lambda data: data.replace(b'format\\": 1', b'format\\": 9'), "format 9"),
        (lambda data: data.replace(b"inputs 1", b"inputs 7"), "architecture 'inputs 7"),
        (lambda data: data.replace(b'\\"long\\"', b'\\"lung\\"'), "lung"),
    ],
)
def test_a_damaged_file_is_refused_by_name(saved, damage, cause):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(WeightsError, match=rf"mine\.safetensors: .*{cause}"):
        nardy.evaluate(START, weights=saved)


@pytest.mark.parametrize(
    ("old", "new"), [(b"205, 260]", b"205, 360]"), (b'stacks\\": 3', b'stacks\\": 1')]
)
def test_the_checksum_covers_the_architecture(saved, old, new):
    Network.shipped().save(saved)
    saved.write_bytes(saved.read_bytes().replace(old, new))
    with pytest.raises(WeightsError, match="checksum"):
        Network.load(saved)


def test_a_missing_or_misshapen_tensor_is_named(saved):
    header, tensors = tensor_file.read(saved, "weights", 1)
    wrong = {**tensors, "third.weight": tensors["third.weight"].T}
    tensor_file.write(saved, "weights", 1, header, wrong)
    with pytest.raises(WeightsError, match=r"'third\.weight' as int16\[64, 32\]"):
        Network.load(saved)


def test_the_other_games_weights_are_refused(saved, cli):
    run = cli("analyse", "start", "31", "--game", "backgammon", "--weights", saved)
    assert run.returncode == 2
    assert "mine.safetensors: trained for the game 'long'" in run.stderr
    with pytest.raises(WeightsError, match="no such file"):
        Network.load(saved.with_name("absent"))


def test_format_1_still_opens_and_means_the_same():
    stored = needs.STORED
    for game, wins in json.loads((stored / "weights-1.json").read_text()).items():
        weights = Network.load(stored / f"weights-1-{game}.safetensors")
        for text, win in wins.items():
            assert nardy.evaluate(Position.parse(text), weights=weights).win == win


def changed(change):
    network = Network.shipped("long", "large")
    tensors = {name: tensor.copy() for name, tensor in network._tensors.items()}
    architecture = json.loads(json.dumps(network._header["architecture"]))
    change(tensors, architecture)
    return Network._of("long", tensors, architecture=architecture)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda t, a: t["evaluator.first.weight"][0].fill(30_000), "could leave 16 bits"),
        (lambda t, a: t["pruning.first.weight"][0].fill(30_000), "could leave 16 bits"),
        (lambda t, a: t["pruning.limits"].fill(0), "must keep a play"),
        (lambda t, a: t.pop("luck.0.third.bias"), "luck.0.third.bias"),
        (lambda t, a: a["evaluator"].update(inputs=3), "may need a newer nardy"),
        (lambda t, a: a["evaluator"].update(stacks=2), "1 or 3 stacks"),
        (lambda t, a: a["evaluator"].update(pip_bounds=[90, 90]), "in ascending order"),
        (lambda t, a: a["evaluator"].update(pip_bounds=[2**32]), "must be pip counts"),
        (lambda t, a: a["evaluator"].update(pip_bounds=[90]), "bucket0.first.weight"),
        (lambda t, a: a["evaluator"].update(pip_bounds=None), "must be a list of whole numbers"),
        (lambda t, a: a["evaluator"].update(pip_bounds=["90"]), "pip_bounds must be an integer"),
        (lambda t, a: a["evaluator"].update(widths={"a": 768}), "must be a list of whole numbers"),
        (lambda t, a: a["evaluator"].update(stacks="1"), "stacks must be an integer"),
    ],
)
def test_format_2_is_checked_against_its_own_description(change, cause):
    with pytest.raises(WeightsError, match=cause):
        changed(change)


@pytest.mark.parametrize(
    ("text", "bucket"),
    [
        ("checkers=14 24:14 vs 24:14", 0),
        ("block=never 24:15 vs 24:15", 0),
        ("12:15 vs 11:15", 1),
        ("24:15 vs 13 6:13 5", 2),
        ("24:15 vs 13 6:14", 3),
        ("13 6:14 vs 24:15", 3),
        ("second_from_head=any_double 24:15 vs 24:15", 4),
    ],
)
def test_each_board_is_judged_by_its_own_bucket(text, bucket):
    def spoil_one_bucket(tensors, architecture):
        architecture["evaluator"]["pip_bounds"] = [97, 200]
        for name in [name for name in tensors if name.startswith("evaluator.")]:
            tensor = tensors.pop(name)
            tensors |= {name.replace("evaluator", f"bucket{i}"): tensor.copy() for i in range(5)}
        tensors[f"bucket{bucket}.0.output.weight"].fill(0)
        tensors[f"bucket{bucket}.0.output.bias"].fill(0)

    position = Position.parse(f"long {text}")
    assert nardy.evaluate(position, weights=changed(spoil_one_bucket)).win == 0.5
    assert nardy.evaluate(position, weights="large").win != 0.5


def test_rules_that_a_network_never_saw_are_named(cli):
    eight = Position.parse("long checkers=8 24:8 vs 24:8")
    with pytest.warns(nardy.NardyWarning, match="not trained for 'long checkers=8'"):
        assert "checkers=8" in nardy.evaluate(eight, weights="v1").warning
    assert nardy.evaluate(eight, weights="large").warning is None
    run = cli("rollout", str(eight), "--weights", "v1", "--trials", 2, "--json")
    assert run.stderr.count("warning: the network was not trained") == 1
    assert "checkers=8" in json.loads(run.stdout)["warning"]


@pytest.mark.filterwarnings("ignore::nardy.NardyWarning")
@pytest.mark.parametrize(("weights", "is_warned"), [("v1", True), ("default", False)])
def test_every_result_carries_the_warning(weights, is_warned):
    rules = nardy.Rules(checkers=5)
    boards, player = [Position.start(rules).to_array()], nardy.Player(weights=weights)
    results = (
        nardy.duel(player, nardy.Player(), rules, games=2),
        nardy.duel(nardy.Player(), player, rules, games=2),
        nardy.batch.analyse(boards, [(3, 1)], rules, weights=weights),
        nardy.batch.rollout(boards, rules, trials=2, weights=weights),
        nardy.batch.rollout(boards, rules, trials=2, weights=weights)[0],
        nardy.batch.self_play(rules, games=1, weights=weights),
    )
    assert [result.warning is not None for result in results] == [is_warned] * len(results)


def test_stored_results_carry_the_warning(cli, tmp_path):
    (tmp_path / "in.txt").write_text("checkers=5 24:5 vs 24:5\nstart\n")
    for name in "out.csv", "out.npz":
        cli("cube", "--input", tmp_path / "in.txt", "--weights", "v1", "-o", tmp_path / name)
    rows = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    for warnings in [row["warning"] for row in rows], np.load(tmp_path / "out.npz")["warning"]:
        assert ("not trained" in warnings[0], warnings[1]) == (True, "")

    match = tmp_path / "match.json"
    cli("duel", "greedy", "greedy", "--checkers", 5, "--save", match, "--match-length", 1)
    assert "not trained" in cli("review", match, "--weights", "v1", "--depth", 0, "--json").stdout


def test_a_late_warning_gives_the_earlier_rows_an_empty_one(cli, tmp_path):
    label = 'two\n"lines"'
    with (tmp_path / "in.csv").open("w") as file:
        table = [("position", "label"), ("start", label), ("checkers=5 24:5 vs 24:5", "late")]
        csv.writer(file).writerows(table)
    for name in "out.csv", "out.npz":
        cli("cube", "--input", tmp_path / "in.csv", "--weights", "v1", "-o", tmp_path / name)
    shown = cli("cube", "--input", tmp_path / "in.csv", "--weights", "v1").stdout
    assert shown == (tmp_path / "out.csv").read_text()
    rows = list(csv.DictReader(shown.splitlines(keepends=True)))
    columns = {name: [row[name] for row in rows] for name in ("label", "warning")}
    for stored in columns, np.load(tmp_path / "out.npz"):
        assert list(stored["label"]) == [label, "late"]
        assert (stored["warning"][0], "not trained" in stored["warning"][1]) == ("", True)


@pytest.mark.parametrize(
    ("text", "rolled_out", "margin"),  # By a player of depth 1 or 2.
    [
        ("21:2 20:2 19:2 18 4:4 3:2 2 1 vs 19:2 18:3 17:4 12 5 4 3 2 1", 0.47, 0.12),
        ("21 19:2 18 17:2 16 14 12 8 6 5:2 4 3 vs 21 19 13:2 10:2 8:5 3:2 1:2", 1.165, 0.04),
    ],
)
def test_depth_2_is_near_a_rollout_where_blocks_decide(text, rolled_out, margin):
    position = nardy.Position.parse(text)
    errors = {
        name: abs(nardy.evaluate(position, depth=2, weights=name).equity - rolled_out)
        for name in ("default", "large", "v1")
    }
    assert max(errors["default"], errors["large"]) < margin < errors["v1"]
