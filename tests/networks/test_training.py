"""`nardy train` learns, stops and goes on."""

import csv
import json

import numpy as np
import pytest

import nardy
import needs
from nardy import Network, Player, _core

torch = needs.module("torch")


def train(cli, folder, games, *more):
    run = cli("train", "--games", games, "-o", folder, "--threads", 1, "--json", *more)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_a_run_learns_from_nothing_and_resumes(cli, tmp_path):
    options = ("--game", "backgammon", "--width", 128, "--seed", 3)
    first = train(cli, tmp_path, 20, *options)
    early = Network.load(first["weights"])
    second = train(cli, tmp_path, 400, *options)
    late = Network.load(second["weights"])

    assert second["curve"][:1] == first["curve"]
    assert [row["games"] for row in csv.DictReader((tmp_path / "curve.csv").open())][-1] == "400"
    assert late.training == {
        "command": "nardy train --game backgammon --games 400 --seed 3 --width 128",
        "seed": 3,
        "games": 400,
    }
    players = Player(weights=late), Player(weights=early)
    result = nardy.duel(*players, nardy.BACKGAMMON, games=300, variance_reduction=False)
    assert result.interval[0] > 0

    other = cli("train", "--games", 600, "-o", tmp_path)
    assert other.returncode == 2
    assert "--game backgammon" in other.stderr
    assert Network.load(second["weights"]) == late


def test_a_run_can_start_from_the_shipped_weights(cli, tmp_path):
    weights = Network.load(train(cli, tmp_path, 10, "--weights", "shipped")["weights"])
    assert weights != Network.shipped()
    assert weights.training["games"] == Network.shipped().training["games"] + 10
    start = nardy.Position.start()
    assert nardy.evaluate(start, weights=weights).equity == pytest.approx(
        nardy.evaluate(start).equity, abs=0.03
    )


@pytest.mark.parametrize("game", ["long", "backgammon"])
def test_the_engine_computes_what_pytorch_fits(game):
    from nardy._train.layers import Networks
    from nardy._train.losses import chances_of

    network = Network.shipped(game)
    # A game's first position is the last sample that it gives.
    inputs, _, possible, _, _ = _core.self_play(network._native, 1, 0, 1, 0.5, 1)
    floats = Networks(network._width)
    floats.from_integers(network._tensors)
    with torch.no_grad():
        fitted = chances_of(floats.evaluator(torch.tensor(inputs)), torch.tensor(possible))
    start = nardy.Position.start(nardy.Rules(game)).to_array()[None]
    computed = nardy.batch.evaluate(start, nardy.Rules(game))
    assert computed[0] == pytest.approx(fitted[-1].numpy(), abs=1e-3)
    assert all(np.array_equal(v, network._tensors[k]) for k, v in floats.to_integers().items())
