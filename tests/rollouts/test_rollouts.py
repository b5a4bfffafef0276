"""Rollouts are repeatable, and their errors are honest."""

import json
import pickle
import signal
import statistics
import subprocess
import sys
import time

import pytest

import nardy
from nardy import Player, Position, Rules, Stakes, rollout
from nardy._cli import run
from samples import GAMES, chances

MIDDLE = Position.parse("24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8")
# Short games, with contact left in them.
LATE = {
    "long": Position.parse("14 9 6:4 5:3 4:4 1:2 vs 15 8 6:4 5:3 4:2 3:2 1:2"),
    "backgammon": Position.parse("backgammon 9 6:2 5:2 4:2 3:2 2:2 vs 17 5:2 4:2 3:2 2:2"),
}


@pytest.mark.parametrize("rules", GAMES, ids=str)
@pytest.mark.parametrize(
    "options",
    [
        {"policy": "random", "trials": 3000},
        {"policy": "greedy", "trials": 150},
        {"trials": 20},
        {"trials": 100, "variance_reduction": False, "stakes": Stakes(match_length=5)},
        {"trials": 5, "depth": 1, "truncate": 6},
    ],
    ids=["random", "greedy", "network", "match", "depth"],
)
def test_the_same_bits_on_any_threads(rules, options):
    start = Position.start(rules)
    one, three = (rollout(start, seed=5, threads=n, **options) for n in (1, 3))
    assert one == three == pickle.loads(pickle.dumps(one))
    assert one.trials == options["trials"]
    assert one != rollout(start, seed=6, **options)


def test_random_play_meets_the_reference_figures():
    result = rollout(Position.start(Rules(block_in_passing=True)), trials=200_000, policy="random")
    assert result.win == pytest.approx(0.541, abs=0.005)
    assert result.win_gammon + result.lose_gammon == pytest.approx(0.166, abs=0.004)


@pytest.mark.parametrize("game", LATE)
@pytest.mark.parametrize(
    "options",
    [{"policy": "random"}, {"variance_reduction": True}, {"stakes": Stakes(), "truncate": 4}],
    ids=["random", "network", "cubeful"],
)
def test_results_scatter_no_more_than_their_error_says(game, options):
    results = [rollout(LATE[game], trials=200, seed=seed, **options) for seed in range(60)]
    stated = statistics.fmean(result.stderr**2 for result in results) ** 0.5
    # Stratified first rolls can only narrow the scatter, and do so most in short games.
    assert 0.5 < statistics.stdev(result.equity for result in results) / stated < 1.25


def test_in_a_long_game_the_scatter_is_the_stated_error():
    results = [rollout(MIDDLE, trials=100, policy="random", seed=seed) for seed in range(600)]
    stated = statistics.fmean(result.stderr for result in results)
    assert statistics.stdev(r.equity for r in results) == pytest.approx(stated, rel=0.1)


@pytest.mark.parametrize("game", LATE)
@pytest.mark.parametrize("options", [{}, {"policy": "greedy"}, {"stakes": Stakes()}], ids=str)
def test_variance_reduction_leaves_the_mean(game, options):
    plain = rollout(LATE[game], trials=20_000, variance_reduction=False, seed=1, **options)
    reduced = rollout(LATE[game], trials=600, variance_reduction=True, seed=2, **options)
    error = (plain.stderr**2 + reduced.stderr**2) ** 0.5
    assert reduced.equity == pytest.approx(plain.equity, abs=3.5 * error)
    assert chances(reduced) == pytest.approx(chances(plain), abs=0.02)
    assert reduced.stderr * 600**0.5 < 0.6 * plain.stderr * 20_000**0.5


@pytest.mark.parametrize("stakes", [None, Stakes(cube=2, owner="theirs")], ids=["", "cubeful"])
def test_the_roulette_leaves_the_mean_however_wrong_the_network_is(stakes):
    shipped = nardy.Network.shipped()
    tensors = dict(shipped._tensors)
    for name in tensors:
        if name.startswith("bucket") and ".output." in name:
            tensors[name] = 3 * tensors[name]  # Some overflow, which only makes it worse.
    cocksure = nardy.Network._of("long", tensors, None, shipped._header["architecture"])
    position = Position.parse("14 9 8 7 6:3 5:3 4:3 1:2 vs 15 10 8 7 6:3 5:3 4:2 3:2 1")
    options = {"weights": cocksure, "stakes": stakes}
    plain = rollout(position, trials=12_000, variance_reduction=False, seed=1, **options)
    usual = rollout(position, trials=4000, seed=2, **options)
    error = (plain.stderr**2 + usual.stderr**2) ** 0.5
    assert usual.equity == pytest.approx(plain.equity, abs=3 * error)
    cut_off = rollout(position, trials=144, truncate=2, **options)
    assert abs(cut_off.equity - plain.equity) > 6 * error


@pytest.mark.parametrize("variance_reduction", [False, True])
def test_an_opening_with_both_dice_is_no_double(variance_reduction):
    # Only a double wins, and the tables know that.
    position = Position.parse("backgammon 1:4 vs 1")
    options = {"trials": 180, "variance_reduction": variance_reduction}
    assert rollout(position, opening="reroll", **options).win == pytest.approx(1 / 6, abs=1e-5)
    assert rollout(position, opening="both_dice", **options).win == pytest.approx(0, abs=1e-5)


def test_an_opening_with_both_dice_is_the_mean_of_the_fifteen_rolls():
    start = Position.start()
    rolls = [(high, low) for high in range(2, 7) for low in range(1, high)]
    mean = statistics.fmean(nardy.analyse(start, dice, depth=0)[0].equity for dice in rolls)
    for reduced in (False, True):
        result = rollout(
            start, opening="both_dice", truncate=1, trials=300, variance_reduction=reduced
        )
        assert result.equity == pytest.approx(mean, abs=0.003)


def test_nobody_doubles_before_an_opening():
    position = Position.parse("backgammon 5 2 vs 1")  # 19 of the 36 throws win.
    assert rollout(position, stakes=Stakes(), trials=36).equity == pytest.approx(4 / 36, abs=1e-5)
    opened = rollout(position, stakes=Stakes(), trials=36, opening="reroll")
    assert opened.equity == pytest.approx(2 / 36, abs=1e-5)


def test_the_opening_is_the_same_at_every_door(capsys, tmp_path):
    expected = rollout(Position.start(), trials=4, opening="both_dice", checkpoint=tmp_path / "c")
    assert expected != rollout(Position.start(), trials=4)
    request = {"command": "rollout", "position": "start", "trials": 4, "opening": "both_dice"}
    assert nardy.command(request)["result"]["equity"] == expected.equity
    assert run(["rollout", "start", "--trials", "4", "--opening", "both_dice", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["equity"] == expected.equity
    with pytest.raises(nardy.CheckpointError, match="opening='both_dice'"):
        rollout(Position.start(), trials=4, checkpoint=tmp_path / "c")


@pytest.mark.parametrize(("turns", "trials"), [(1, 36), (2, 1296)])
def test_the_first_two_rolls_are_stratified(turns, trials):
    options = {"truncate": turns, "trials": trials, "variance_reduction": False}
    one, other = (rollout(MIDDLE, seed=seed, **options) for seed in (1, 2))
    assert one == other
    assert one.equity == pytest.approx(nardy.evaluate(MIDDLE, depth=turns).equity, abs=0.003)


@pytest.mark.parametrize("turns", [1, 2])
@pytest.mark.parametrize("game", ["long", "backgammon"])
def test_the_first_two_turns_leave_no_luck(game, turns):
    every_roll = rollout(LATE[game], trials=36**turns, truncate=turns, variance_reduction=False)
    for seed in range(3):
        one = rollout(LATE[game], trials=1, truncate=turns, seed=seed)
        assert chances(one) == pytest.approx(chances(every_roll), abs=1e-5)
        assert one.equity == pytest.approx(every_roll.equity, abs=1e-5)


def test_a_target_error_stops_the_rollout():
    result = rollout(MIDDLE, policy="random", target_stderr=0.02)
    assert 0.018 < result.stderr <= 0.02
    assert result == rollout(MIDDLE, policy="random", trials=result.trials)
    assert rollout(MIDDLE, policy="random", target_stderr=0.02, trials=500).trials == 500


def test_moves_are_rolled_out_on_the_same_dice():
    options = {"trials": 300, "policy": "greedy", "seed": 3}
    ranked = nardy.analyse(MIDDLE, (3, 1), **options)
    assert {each.move for each in ranked} == set(MIDDLE.legal_moves((3, 1)))
    assert [each.loss for each in ranked] == sorted(each.loss for each in ranked)
    for each in ranked[:3]:
        alone = rollout(MIDDLE.play(each.move), **options)
        assert (each.equity, each.stderr, each.trials) == (-alone.equity, alone.stderr, 300)


def test_the_paired_error_is_that_of_the_difference():
    position, differences, errors = LATE["long"], [], []
    for seed in range(150):
        ranked = nardy.analyse(
            position, (2, 1), trials=60, policy="greedy", seed=seed, contenders=2
        )
        first, second = sorted(ranked[:2], key=lambda each: str(each.move))
        differences.append(first.equity - second.equity)
        errors.append(ranked[1].loss_stderr)
    stated = statistics.fmean(error**2 for error in errors) ** 0.5
    assert statistics.stdev(differences) == pytest.approx(stated, rel=0.25)
    assert stated < 0.7 * first.stderr


def test_a_clearly_beaten_move_is_dropped():
    start = Position.start(nardy.BACKGAMMON)
    options = {"trials": 400, "truncate": 4, "contenders": 3}
    dropped = nardy.analyse(start, (3, 1), **options)
    kept = nardy.analyse(start, (3, 1), drop_beaten=False, **options)
    assert [each.trials for each in dropped[:4]] == [400, 144, 144, 0]
    assert [each.trials for each in kept[:4]] == [400, 400, 400, 0]
    assert dropped[0] == kept[0]
    assert dropped[3].stderr is None


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_the_players_rank_as_they_should(rules):
    network, greedy, random = Player(), Player(policy="greedy"), Player(policy="random")
    assert nardy.duel(greedy, random, rules, games=400, variance_reduction=False).interval[0] > 1.3
    result = nardy.duel(network, greedy, rules, games=100)
    assert result.interval[0] > 0.15
    assert nardy.duel(greedy, network, rules, games=100).points == -result.points
    mirror = nardy.duel(network, network, rules, games=20)
    assert (mirror.points, mirror.stderr) == (0, 0)


def test_a_duel_scatters_as_its_error_says():
    players, rules = (Player(policy="greedy"), Player(policy="random")), Rules(checkers=3)
    results = [
        nardy.duel(*players, rules, games=100, seed=seed, variance_reduction=False)
        for seed in range(200)
    ]
    stated = statistics.fmean(result.stderr for result in results)
    assert statistics.stdev(r.points for r in results) == pytest.approx(stated, rel=0.15)


def test_progress_is_reported_and_can_stop_a_rollout():
    calls = []
    rollout(MIDDLE, trials=30_000, policy="random", progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1] == (30_000, 30_000)
    with pytest.raises(ZeroDivisionError):
        rollout(MIDDLE, trials=10**10, policy="random", progress=lambda done, total: 1 / 0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
@pytest.mark.parametrize("options", ["policy='random'", "depth=3"])
def test_ctrl_c_stops_a_rollout(options):
    code = f"""
import nardy
nardy.rollout(nardy.Position.start(), trials=1)
print(flush=True)
nardy.rollout(nardy.Position.start(), trials=10**10, {options})
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as child:
        try:
            child.stdout.readline()
            time.sleep(0.3)
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=30)[1]
        finally:
            child.kill()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"trials": 0}, "trials must be"),
        ({"trials": 1e6}, "trials must be"),
        ({"policy": "best"}, "policy must be"),
        ({"policy": "random", "depth": 1}, "does not look ahead"),
        ({"policy": "random", "stakes": Stakes()}, "cannot judge a cube"),
        ({"target_stderr": float("nan")}, "target_stderr must be"),
        ({"seed": -1}, "seed must be"),
        ({"threads": 0}, "threads must be"),
        ({"opening": "both"}, "opening must be"),
        ({"truncate": 0}, "truncate must be"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(nardy.InvalidArgumentError, match=message):
        rollout(MIDDLE, **options)
