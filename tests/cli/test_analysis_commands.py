"""`analyse`, `rollout`, `cube` and `duel` say what the API says."""

import json

import pytest

import nardy
from nardy import Position, Stakes

MIDDLE = "24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8"
XGID = "XGID=----abF-B--BbB-Bacbd----A-:0:0:1:41:1:0:0:11:10"


def test_analyse_lists_every_move(cli):
    options = {"trials": 72, "policy": "greedy", "seed": 4}
    ranked = nardy.analyse(Position.parse(MIDDLE), (3, 1), **options)
    words = ("analyze", MIDDLE, "3-1", "--trials", 72, "--policy", "greedy", "--seed", 4)
    rows = json.loads(cli(*words, "--json").stdout)["moves"]
    assert [(r["move"], r["equity"], r["stderr"]) for r in rows] == [
        (str(each.move), each.equity, each.stderr) for each in ranked
    ]
    table = cli(*words).stdout
    assert table.count("72 trials") == len(ranked)
    assert "mars" in table
    assert "gammon" not in table


def test_an_id_brings_its_dice_and_stakes(cli):
    given = nardy.Situation.parse(XGID)
    for flags, stakes in (((), given.stakes), (("--cubeless",), None)):
        best = nardy.analyse(given.position, given.dice, stakes=stakes)[0]
        row = json.loads(cli("analyse", XGID, "--json", *flags).stdout)["moves"][0]
        assert (row["equity"], row["match_win"]) == (best.equity, best.match_win)


def test_rollout(cli):
    result = nardy.rollout(Position.start(), trials=500, policy="random")
    words = ("rollout", "start", "--trials", 500, "--policy", "random")
    assert json.loads(cli(*words, "--json").stdout)["equity"] == result.equity
    assert f"{result.equity:+.4f} ±{result.stderr:.4f}" in cli(*words).stdout


def test_cube(cli):
    position = "backgammon 2:2 vs 1"
    assert cli("cube", position).stdout.endswith("Double, take.\n")
    assert cli("cube", position, "--cube", 2, "--owner", "theirs").stdout.endswith("not double.\n")
    answer = json.loads(
        cli("cube", position, "--match-length", 7, "--score", "4-2", "--json").stdout
    )
    cube = nardy.analyse_cube(Position.parse(position), Stakes(match_length=7, score=(4, 2)))
    assert answer["double_take"] == cube.double_take


def test_duel(cli):
    result = nardy.duel(nardy.Player(depth=1), nardy.Player(policy="greedy"), games=4)
    assert f"{result.points:+.4f} points" in cli("duel", "network:1", "greedy", "--games", 4).stdout


@pytest.mark.parametrize("game", ["long", "backgammon"])
@pytest.mark.parametrize("second", ["network", "greedy", "random"])
def test_a_duel_saves_a_match(cli, tmp_path, game, second):
    path = tmp_path / "duel.mat"
    run = cli("duel", "network", second, "--game", game, "--save", path, "--match-length", 3)
    assert run.returncode == 0, run.stderr
    match = nardy.read_match(path)
    assert match.rules.game == game
    assert max(match.score) >= 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("analyse", "start"), "give the dice"),
        (("analyse", "start", 6, 5), "one word, 65"),
        (("analyse", "start", "31", "--depth", 7), "depth must be"),
        (("rollout", "start", "--trials", -1), "trials must be"),
        (("rollout", "start", "--policy", "wise"), "policy must be"),
        (("cube", "start", "--score", "2-4"), "--match-length"),
        (("cube", "start", "--cube", 3), "power of two"),
        (("cube", "24:15 vs off:15"), "game is over"),
        (("duel", "network", "nobody"), "'nobody' is no player"),
    ],
)
def test_bad_input_gets_one_line(cli, words, message):
    run = cli(*words)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert message in run.stderr
