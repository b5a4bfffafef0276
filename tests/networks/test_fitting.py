"""The networks in PyTorch, their targets, and their passage to the engine."""

import numpy as np
import pytest

import nardy
import needs
from nardy import Network

torch = needs.module("torch")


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
    code = nardy._core.rules_code(rules._native)
    rows = {"boards": boards, "rules": np.full(len(boards), code, np.uint16)}
    parts = lessons.by_bucket(trainer.plan.shape, rows)
    boards, fitted = np.concatenate([part["boards"] for part in parts]), []
    for evaluator, part in zip(trainer.networks.evaluators, parts, strict=True):
        inputs, phases, possible = lessons.encode(evaluator.shape.inputs, part)
        with torch.no_grad():
            fitted += losses.chances_of(evaluator(inputs, phases), possible).tolist()
    for weights in network, trainer.network():
        errors = np.abs(nardy.batch.evaluate(boards, rules, weights=weights) - fitted)
        assert errors[:, 0].mean() < 0.002
        assert errors.max() < 0.03


def test_a_rival_is_labelled_one_roll_ahead_and_shares_the_later_errors():
    start = np.tile(nardy.Position.start().to_array(), (3, 1, 1))
    rules, network = nardy._core.rules_code(nardy.LONG._native), Network.shipped()._native
    starts = {"boards": start, "rules": [rules] * 3, "turns": [400] * 3}
    plain, traced = (
        nardy._core.self_play(network, starts, 1, True, trace, 0, 1)[0] for trace in (0, 0.8)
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
        evaluations.append(nardy.batch.evaluate(boards, nardy.LONG, weights=trainer.network()))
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
