"""Training with --walls seeks out the positions in which the networks err most."""

import json

import numpy as np
import pytest

import nardy
import needs
from nardy import BACKGAMMON, LONG, Network, Position, _core

needs.module("torch")


def wall_lengths(boards, rules=None):
    features = nardy.batch.features(boards, rules)
    return np.column_stack([features["their_wall"], features["my_wall"]])


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("long 24:15 vs 24:15", [1, 1]),
        ("long 24:15 vs 24:10 11 10 9 8 7", [5, 1]),
        ("long 6:15 vs 24:10 11 10 9 8 7", [0, 1]),
        ("backgammon 24 6:14 vs 13:6 7:2 6:2 5:2 4:2 3", [4, 0]),
    ],
)
def test_a_wall_counts_only_ahead_of_a_checker(text, lengths):
    assert wall_lengths([Position.parse(text)]).tolist() == [lengths]


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_most_games_are_short_and_begin_at_a_wall(rules):
    from nardy._train.curriculum import Curriculum

    curriculum = Curriculum(rules.game, options=True)
    starts = curriculum.starts_at_walls(500, np.random.default_rng(1), threads=1)
    short = starts["turns"] == starts["turns"].min()
    lengths = wall_lengths(starts["boards"][short], rules)
    played = wall_lengths(nardy.batch.self_play(rules, games=100).boards, rules)
    assert (short.mean(), lengths.max(axis=1).min()) == (0.8, 4)
    assert (lengths.min(axis=1) >= 4).mean() > 3 * (played.min(axis=1) >= 4).mean()

    _, decisions = _core.self_play(Network.shipped(rules)._native, starts, 1, False, 0, 1, 1)
    turns = np.bincount(decisions["game"], minlength=len(short))
    assert turns[short].max() == starts["turns"].min() < turns[~short].max()


@pytest.mark.parametrize(
    ("rules", "usual"), [(LONG, 0.86 * 0.85 * 0.96), (BACKGAMMON, 0.86)], ids=str
)
def test_most_games_have_the_usual_rules_and_all_do_without_options(rules, usual):
    network, code = Network.shipped(rules)._native, _core.rules_code(rules._native)
    varied, plain = (_core.usual_starts(network, flag, 4000, 1)["rules"] for flag in (True, False))
    assert (varied == code).mean() == pytest.approx(usual, abs=0.02)
    assert (plain == code).all()


def test_a_run_seeks_walls_from_its_start_to_its_end_or_never(cli, tmp_path):
    def train(folder, games, *more):
        options = ("--games", games, "--width", 128, "--threads", 1, "--json")
        return cli("train", "-o", tmp_path / folder, *options, *more)

    train("walls", 3, "--walls")
    weights = Network.load(json.loads(train("walls", 6).stdout)["weights"])
    assert weights.training["command"].endswith("--games 6 --seed 1 --width 128 --walls")
    train("plain", 1)
    assert "a run without --walls" in train("plain", 2, "--walls").stderr
