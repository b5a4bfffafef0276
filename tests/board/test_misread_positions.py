"""Positions that are easily taken for others: a miscount, and the corners of the IDs."""

import json
import pickle

import pytest

import nardy
import needs
from nardy import Position, Situation, Stakes

MISCOUNT = "24:13 18 vs 24:15"
OGID = "11ccccchhhjjjjj:66666888dddddio:{}"


@pytest.mark.parametrize(
    "position",
    [[MISCOUNT], ["24:15 vs 24:14"], [Position.parse(MISCOUNT).id, "--game", "long"]],
    ids=["mine", "theirs", "ID"],
)
def test_a_command_refuses_a_miscount_and_says_what_to_write(cli, position):
    refused = cli("moves", position[0], "21", *position[1:])
    assert (refused.returncode, "is one miscounted?" in refused.stderr) == (2, True)
    mended = refused.stderr.split("'")[-2]
    assert "off:1" in mended
    assert (cli("moves", mended, "21").returncode, cli("moves", mended, "21").stderr) == (0, "")


@pytest.mark.parametrize(
    "text", ["6:3 vs 24:15", "backgammon 24 vs 23", "checkers=2 24 18 vs 24:2"]
)
def test_off_is_left_out_where_a_game_can_lead(cli, text):
    run = cli("moves", text, "21", "--json")
    assert "off" not in json.loads(run.stdout)["position"]


def test_what_was_stored_without_off_still_opens(tmp_path):
    stored = needs.STORED / "miscount-1"
    position = Position.parse(MISCOUNT)
    assert pickle.loads((stored / "position.pickle").read_bytes()) == position
    assert nardy.read_match(stored / "match.json").position == position
    assert nardy.read_match(stored / "match.mat").position == position
    (kept := tmp_path / "kept").write_bytes((stored / "rollout.ckpt").read_bytes())
    done = []
    nardy.rollout(position, trials=4, checkpoint=kept, progress=lambda n, _: done.append(n))
    assert min(done, default=4) == 4
    with pytest.raises(nardy.CheckpointError, match="position="):
        nardy.rollout(Position.start(), trials=4, checkpoint=kept)


def test_a_cube_limit_of_0_in_an_xgid_is_none(cli):
    xgid = "XGID=-BBCBBB--A----b-A----abcg-:0:0:-1:00:0:0:3:0:0"
    assert Situation.parse(xgid).stakes == Stakes(jacoby=True, beavers=True)
    assert "\nDouble, take.\n" in cli("cube", xgid).stdout


def test_a_position_can_be_too_good_to_double_and_a_take(cli):
    run = cli("cube", "XGID=abBBBBBB----bC---abcbb----:0:0:1:00:3:1:0:5:10")
    assert run.stdout.endswith("Too good to double, take.\n")


@pytest.mark.parametrize(
    ("rest", "white_is_on_roll"),
    [("N0N::W::0:0:7:0", False), ("N0N::B::0:0:7:0", True), ("N0N::W:IW", True), ("N0N::W", True)],
)
def test_only_an_opening_ogid_puts_white_on_roll_after_white(rest, white_is_on_roll):
    assert (18 not in Position.parse(OGID.format(rest)).mine) == white_is_on_roll


@pytest.mark.parametrize("cube", ["D0N", "D1N"])
def test_nobody_may_turn_a_dead_cube(cube):
    stakes = Situation.parse(OGID.format(f"{cube}::W:R:0:0:7")).stakes
    assert (stakes.may_double, stakes.swapped().may_double) == (False, False)


@pytest.mark.parametrize(
    ("text", "code", "values"),
    [
        ("24 26 vs 24", "no_such_point", {"point": 26, "column": 4}),
        ("24:16 vs 24", "too_many_checkers", {"side": "mine", "count": 16, "point": 24}),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1", "id_field_count", {"needed": 10, "count": 4}),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:7:0:0:7:10", "score_ends_match", {"mine": 7}),
    ],
)
def test_an_error_has_a_code_and_its_values(text, code, values):
    with pytest.raises(nardy.NardyError) as caught:
        Position.parse(text)
    assert (caught.value.code, caught.value.values.items() >= values.items()) == (code, True)
