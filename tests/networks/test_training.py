"""`nardy train` learns, stops and goes on."""

import csv
import json
import shutil

import numpy as np
import pytest

import nardy
import needs
from nardy import Network, Player
from nardy._networks import tensor_file
from nardy._support.lock import locked

torch = needs.module("torch")


def train(cli, folder, games, *more):
    run = cli("train", "--games", games, "-o", folder, "--threads", 1, "--json", *more)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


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


@pytest.mark.parametrize("name", ["default", "large", "v1"])
@pytest.mark.parametrize("game", ["long", "backgammon"])
def test_the_engine_computes_what_pytorch_fits(game, name):
    from nardy._train import integers, lessons, losses
    from nardy._train.trainer import Plan, Trainer

    rules, network = nardy.Rules(game), Network.shipped(game, name)
    trainer = Trainer(Plan(game, 1, 1, integers.shape_of(network)), threads=1)
    trainer.start_from(network)
    games = nardy.batch.self_play(rules, games=20)
    boards = games.boards[games.boards[:, :, 7:].any(axis=(1, 2)) & (games.boards[:, 1, 0] < 9)]
    rows = {"boards": boards, "rules": np.zeros(len(boards), np.uint8)}
    parts = lessons.by_bucket(trainer.plan.shape, [rules._native], rows)
    boards, fitted = np.concatenate([part["boards"] for part in parts]), []
    for evaluator, part in zip(trainer.networks.evaluators, parts, strict=True):
        inputs, phases, possible = lessons.encode(evaluator.shape.inputs, [rules._native], part)
        with torch.no_grad():
            fitted += losses.chances_of(evaluator(inputs, phases), possible).tolist()
    for weights in network, trainer.network():
        errors = np.abs(nardy.batch.evaluate(boards, rules, weights=weights) - fitted)
        assert errors[:, 0].mean() < 0.002
        assert errors.max() < 0.03


def test_a_rival_is_labelled_one_roll_ahead_and_shares_the_later_errors():
    start = np.tile(nardy.Position.start().to_array(), (3, 1, 1))
    table, rules = [nardy.LONG._native], np.zeros(3, np.uint8)
    network, turns = Network.shipped()._native, [400] * 3
    plain, traced = (
        nardy._core.self_play(network, table, rules, start, turns, 1, True, trace, 0, 1)[0]
        for trace in (0, 0.8)
    )
    assert 0.3 < (plain["rivals"] != plain["boards"]).any(axis=(1, 2)).mean() < 0.95
    ahead = nardy.batch.evaluate(plain["rivals"], nardy.LONG, depth=1)
    assert np.median(np.abs(plain["rival_chances"] - ahead)[:, 0]) < 1e-5
    later = traced["chances"] - plain["chances"]
    assert np.abs(later).max() > 0.01
    assert np.allclose(traced["rival_chances"] - plain["rival_chances"], later, atol=1e-5)


def test_a_dead_unit_with_a_vast_bias_does_not_wrap():
    from nardy._train import integers
    from nardy._train.trainer import Plan, Trainer

    network = Network.shipped("long", "large")
    trainer = Trainer(Plan("long", 1, 1, integers.shape_of(network)), threads=1)
    trainer.start_from(network)
    boards = nardy.batch.self_play(nardy.LONG, games=5).boards
    second, evaluations = trainer.averaged.evaluators[0].second, []
    for bias in -1e2, -1e7:
        with torch.no_grad():
            second.bias[0] = bias
        evaluations.append(nardy.batch.evaluate(boards, weights=trainer.network()))
    assert np.abs(np.subtract(*evaluations)).max() < 0.02


def test_dead_units_are_renewed_without_changing_the_outputs():
    from nardy._train.layers import CHANCES, Perceptron, Shape

    torch.manual_seed(1)
    network = Perceptron(Shape.of_width(128), CHANCES)
    inputs, phases = torch.randint(2, (1200, 512)), torch.zeros(1200, dtype=torch.long)
    with torch.no_grad():
        network.second.bias[:8] = -100
        before = network(inputs, phases)
        network.renew_dead_units(inputs, phases)
        sums, _, after = network.upper(network.first(inputs).relu().square(), phases)
    assert torch.allclose(before, after, atol=1e-3)
    assert ((sums[:, :8] > 0).float().mean(0) > 0.2).all()


def test_a_run_keeps_its_rate_and_refuses_a_senseless_one(cli, tmp_path):
    train(cli, tmp_path, 5, "--width", 128, "--rate", 0.5)
    weights = Network.load(train(cli, tmp_path, 10)["weights"])
    assert weights.training["command"].endswith("--rate 0.5")
    for rate in 0, "nan", 100:
        assert "the rate must be" in cli("train", "--rate", rate, "-o", tmp_path).stderr


def test_buckets_begin_as_copies_and_cannot_join_a_run(cli, tmp_path):
    plain = train(cli, tmp_path / "plain", 5, "--width", 128)["weights"]
    split = train(cli, tmp_path / "split", 5, "--weights", plain, "--buckets")["weights"]
    assert Network.load(split).architecture.endswith("buckets 8")
    boards = nardy.batch.self_play(nardy.LONG, games=5).boards
    before, after = (nardy.batch.evaluate(boards, weights=each) for each in (plain, split))
    assert np.abs(after - before).max() < 0.02

    assert "without --buckets" in cli("train", "--buckets", "-o", tmp_path / "plain").stderr
    assert "format 1" in cli("train", "--buckets", "--weights", "v1", "-o", tmp_path).stderr


def test_a_resumed_student_records_that_it_began_with_weights(cli, tmp_path):
    first = train(cli, tmp_path / "first", 5, "--width", 128)["weights"]
    train(cli, tmp_path, 5, "--weights", first, "--teacher", first)
    weights = Network.load(train(cli, tmp_path, 10, "--teacher", first)["weights"])
    teacher = Network.load(first).digest[:12]
    assert weights.training["command"].endswith(f"--weights PREVIOUS --teacher {teacher}")


def test_a_student_learns_the_luck_that_its_teacher_lacks(cli, tmp_path):
    run = train(cli, tmp_path, 200, "--weights", "default", "--teacher", "v1")
    assert run["curve"][-1]["luck_left"] < 0.5
    reduced, plain = (
        nardy.rollout(
            nardy.Position.start(), trials=72, weights=run["weights"], variance_reduction=on
        )
        for on in (True, False)
    )
    assert reduced.stderr < plain.stderr / 2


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


def test_a_student_comes_nearer_to_its_teacher(cli, tmp_path):
    options = ("--game", "backgammon", "--width", 128, "--teacher", "large")
    early = train(cli, tmp_path, 1500, *options)["curve"][-1]
    late = train(cli, tmp_path, 1510, *options)["curve"][-1]
    assert late["equity_error"] < early["equity_error"] / 1.5


def test_kept_boards_are_learned_with_their_new_labels(cli, tmp_path):
    boards = nardy.batch.self_play(nardy.LONG, games=4).boards[::7]
    wins = {}
    for label in 0.1, 0.9:
        kept, folder = tmp_path / f"{label}.npz", tmp_path / str(label)
        np.savez(kept, boards=boards, chances=np.tile([label, 0, 0, 0, 0], (len(boards), 1)))
        run = train(cli, folder, 200, "--width", 128, "--labels", kept)
        wins[label] = nardy.batch.evaluate(boards, weights=run["weights"])[:, 0].mean()
    assert wins[0.9] > wins[0.1] + 0.1

    forgotten = cli("train", "--games", 210, "-o", folder)
    assert (forgotten.returncode, "a run with --labels" in forgotten.stderr) == (2, True)


def test_labels_that_are_no_npz_are_refused_without_advice_to_unpickle(tmp_path):
    from nardy._train.labels import read_labels

    (tmp_path / "labels.npz").write_text("boards,chances")
    with pytest.raises(nardy.ParseError, match=r"boards and their chances$"):
        read_labels(tmp_path / "labels.npz", nardy.LONG)


def test_a_resumed_run_says_that_other_first_weights_are_not_used(cli, tmp_path):
    train(cli, tmp_path, 1, "--weights", "v1")
    for weights, is_told in ("v1", False), ("large", True):
        run = cli("train", "--games", 1, "-o", tmp_path, "--weights", weights)
        assert (run.returncode, "only begin a new run" in run.stderr) == (0, is_told)
