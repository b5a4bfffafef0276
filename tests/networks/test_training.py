"""`nardy train` learns, stops and goes on."""

import csv
import shutil

import numpy as np
import pytest

import nardy
import needs
from nardy import Network, Player
from nardy._networks import tensor_file
from nardy._support.lock import locked
from training import train

needs.module("torch")


def test_a_run_learns_from_nothing_and_resumes(cli, tmp_path):
    options = ("--game", "backgammon", "--width", 128, "--seed", 3)
    first = train(cli, tmp_path, 20, *options)
    early = Network.load(first["weights"])
    second = train(cli, tmp_path, 1000, *options)
    late = Network.load(second["weights"])

    assert second["curve"][:1] == first["curve"]
    assert [row["games"] for row in csv.DictReader((tmp_path / "curve.csv").open())][-1] == "1000"
    assert late.training == {
        "command": "nardy train --game backgammon --games 1000 --seed 3 --width 128",
        "seed": 3,
        "games": 1000,
    }
    players = Player(weights=late), Player(weights=early)
    result = nardy.duel(*players, nardy.BACKGAMMON, games=300, variance_reduction=False)
    assert result.interval[0] > 0

    other = cli("train", "--games", 1200, "-o", tmp_path)
    assert other.returncode == 2
    assert "--game backgammon" in other.stderr
    assert Network.load(second["weights"]) == late


def test_a_run_can_start_from_the_shipped_weights(cli, tmp_path):
    weights = Network.load(train(cli, tmp_path, 10, "--weights", "shipped")["weights"])
    assert weights != Network.shipped()
    assert weights.training["command"].endswith("--rate 0.3 --buckets --weights PREVIOUS")
    assert weights.training["games"] == Network.shipped().training["games"] + 10
    start = nardy.Position.start()
    assert nardy.evaluate(start, weights=weights).equity == pytest.approx(
        nardy.evaluate(start).equity, abs=0.03
    )
    _, snapshot = tensor_file.read(tmp_path / "snapshot.safetensors", "training snapshot", 1)
    assert all(np.isfinite(values).all() for values in snapshot.values())


def test_a_run_keeps_its_rate_and_refuses_a_senseless_one(cli, tmp_path):
    train(cli, tmp_path, 5, "--width", 128, "--rate", 0.5)
    weights = Network.load(train(cli, tmp_path, 10)["weights"])
    assert weights.training["command"].endswith("--rate 0.5")
    for rate in 0, "nan", 100:
        assert "the rate must be" in cli("train", "--rate", rate, "-o", tmp_path).stderr


def test_a_new_run_replaces_no_file(cli, tmp_path):
    (curve := tmp_path / "curve.csv").write_text("mine")
    assert "--force" in cli("train", "--games", 1, "-o", tmp_path).stderr
    assert curve.read_text() == "mine"


def test_a_run_in_use_is_refused(cli, tmp_path):
    with locked(tmp_path / "state.safetensors"):
        run = cli("train", "--games", 1, "-o", tmp_path)
    assert (run.returncode, "another job is using this run" in run.stderr) == (2, True)


def test_a_run_goes_on_from_its_snapshot_alone(cli, tmp_path):
    first = train(cli, tmp_path, 10, "--width", 128)
    (tmp_path / "state.safetensors").unlink()
    second = train(cli, tmp_path, 20)
    assert (second["games"], second["curve"][:1]) == (20, first["curve"])


def test_a_finished_run_keeps_its_weights_or_writes_them_if_they_are_stale(cli, tmp_path):
    train(cli, tmp_path, 10, "--width", 128)
    weights = tmp_path / "long.safetensors"
    trained = Network.load(weights)
    train(cli, tmp_path, 10)
    assert Network.load(weights).digest == trained.digest

    Network.shipped("long", "v1").save(weights)
    (tmp_path / "state.safetensors").unlink()
    train(cli, tmp_path, 10)
    assert Network.load(weights).training == trained.training


def test_a_state_of_the_first_release_goes_on(cli, tmp_path):
    shutil.copy(needs.STORED / "training-state-1.safetensors", tmp_path / "state.safetensors")
    run = train(cli, tmp_path, 30)
    assert [point["games"] for point in run["curve"]] == [20, 30]
    assert Network.load(run["weights"]).architecture.startswith("inputs 1, evaluator 352-128-")


def test_a_resumed_run_says_that_other_first_weights_are_not_used(cli, tmp_path):
    train(cli, tmp_path, 1, "--weights", "v1")
    for weights, is_told in ("v1", False), ("large", True):
        run = cli("train", "--games", 1, "-o", tmp_path, "--weights", weights)
        assert (run.returncode, "only begin a new run" in run.stderr) == (0, is_told)
