import pickle
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

import nardy
from nardy import BACKGAMMON, Position, Situation, Stakes
from recorded import gnubg, random_match

OPENING = (
    "board:You:someplayer:3:0:0:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0:"
    "1:6:2:0:0:1:1:1:0:1:-1:0:25:0:0:0:0:2:0:0:0"
)
PUBLISHED = {
    "XGID=-b----E-C--AeD---bAdb---A-:0:0:1:52:0:0:3:0:10": "sGfwATDgc+RBIA:cIkKAAAAAAAA",
    "XGID=----abF-B--BbB-Bacbd----A-:0:0:1:41:1:0:0:11:10": "4O3CgAXgZ8wMIA:cAlmAQAACAAE",
    "XGID=-A-Bb-DBB---bBa---bcbbaA-A:0:0:-1:00:4:0:0:0:8": "GW+DAUi03ZABBg:MAEAAAAAIAAE",
}


def with_fields(line, **changes):
    fields = line.split(":")
    for name, value in changes.items():
        fields[int(name[1:])] = str(value)
    return ":".join(fields)


@pytest.fixture(scope="module")
def situations():
    matches = [random_match(3, 5), random_match(4, 7), random_match(5, 0, games=2, jacoby=True)]
    turns = [turn for match in matches for game in match.games for turn in game.turns][::7]
    found = [
        Situation(turn.position, turn.dice if index % 3 else None, turn.stakes, player=turn.player)
        for index, turn in enumerate(turns)
    ]
    for seat in (0, 1):
        seen = [each for each in found if each.player == seat]
        assert any(25 in each.position.mine for each in seen)
        assert any(25 in each.position.theirs for each in seen)
        assert {each.stakes.owner for each in seen} == {"mine", "theirs", None}
    return found


@pytest.mark.parametrize(("xgid", "gnubg_id"), PUBLISHED.items())
def test_published_ids_convert(xgid, gnubg_id):
    assert Situation.parse(xgid).gnubg_id == gnubg_id
    assert Situation.parse(gnubg_id).position == Position.parse(xgid)


def test_the_match_id_of_the_gnubg_manual():
    situation = Situation.parse("4HPwATDgc/ABMA:QYkqASAAIAAA")
    stakes = Stakes(cube=2, owner="theirs", match_length=9, score=(4, 2))
    assert situation == Situation(Position.start(BACKGAMMON), (2, 5), stakes)
    assert {pickle.loads(pickle.dumps(situation))} == {situation}


def test_ids_round_trip(situations):
    doubled = [replace(s, dice=None, doubled=True) for s in situations if s.stakes.may_double]
    for situation in situations + doubled:
        assert Situation.parse(situation.xgid) == situation
        assert Situation.parse(situation.gnubg_id) == situation


def shown_after_each(tmp_path, setting, commands, pattern):
    """The last text that fits `pattern` in what gnubg prints for each command."""
    script = [line for command in commands for line in (command, "show board", "show engine")]
    shown = gnubg(tmp_path, "set player 0 human", setting, *script)
    return [re.findall(pattern, part)[-1] for part in shown.split("Contact neural")[:-1]]


def test_gnubg_reads_our_xgids_as_our_gnu_ids(situations, tmp_path):
    commands = [f"set xgid {each.xgid}" for each in situations]
    keep_seats, pattern = "set confirm default no", r"Position ID: \S+\s+Match ID\s+: \S+"
    shown = shown_after_each(tmp_path, keep_seats, commands, pattern)
    assert [":".join(text.split()[2::4]) for text in shown] == [s.gnubg_id for s in situations]
    assert [Situation.parse(text) for text in shown] == situations


def test_the_fibs_lines_of_gnubg(situations, tmp_path):
    matches = [each for each in situations if each.stakes.match_length]
    commands = [f"set gnubgid {each.gnubg_id}" for each in matches]
    lines = shown_after_each(tmp_path, "set output rawboard on", commands, r"board:\S+")
    assert [Situation.parse(line) for line in lines] == matches


def test_a_fibs_line_from_either_colour_and_direction():
    expected = Situation(Position.start(BACKGAMMON), (6, 2), Stakes(match_length=3))
    assert Situation.parse(OPENING + "\r\n\0") == expected
    as_x = with_fields(OPENING, f32=-1, f41=-1, f42=1, f43=25, f44=0, f6=-1, f7=-1, f47=1)
    assert Situation.parse(as_x).position.mine == {25: 1, 24: 1, 13: 5, 8: 3, 6: 5}


def test_a_fibs_double_is_seen_by_the_doubler():
    line = with_fields(OPENING, f4=1, f32=-1, f33=0, f34=0, f37=2, f38=0, f40=1)
    situation = Situation.parse(line)
    assert situation.doubled
    assert situation.stakes == Stakes(cube=2, owner="mine", match_length=3, score=(0, 1))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff xgid=-b----E-C---eE---c-e----B-:0:0:1:13:0:0:0:0:10\r\n",
        "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0",
        "What now? XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10.",
        "'4HPwATDgc/ABMA:cIkFAAAAAAAE'",
        "4HPwATDgc/ABMA cIkFAAAAAAAE",
        "GNUbg ID: 4HPwATDgc/ABMA:cIkFAAAAAAAE",
    ],
)
def test_ids_as_people_paste_them(text):
    assert Situation.parse(text) == Situation(Position.start(BACKGAMMON), (3, 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1", "10 fields"),
        ("XGID=-b----E-C---eE---c-e----B:0:0:1:31:0:0:0:0:10", "26 characters"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:71:0:0:0:0:10", "dice"),
        ("XGID=Ab----E-C---eD---c-e----B-:0:0:1:31:0:0:0:0:10", "other side's bar"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:7:0:0:7:10", "is over"),
        ("XGID=-b----E-C---eE---c-e----B-:1:-1:1:D:0:0:0:7:10", "may not turn"),
        ("4HPwATDgc/ABMA:cIkF", "12 Base64"),
        (OPENING[:-2], "53 fields"),
    ],
)
def test_a_bad_id_names_its_fault(text, cause):
    with pytest.raises(nardy.ParseError, match=cause):
        Situation.parse(text)


def test_long_nardy_has_no_xgid():
    with pytest.raises(nardy.InvalidArgumentError, match="long-nardy"):
        _ = Situation.parse("24:15 vs 24:15").xgid


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([OPENING, *PUBLISHED, *PUBLISHED.values()]), st.data())
def test_a_mangled_id_is_refused_or_round_trips(text, data):
    at = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text("019:-+/ADPap\u0663 ", max_size=2))
    try:
        situation = Situation.parse(text[:at] + patch + text[at + 1 :])
    except (nardy.ParseError, nardy.InvalidPositionError):
        return
    assert Situation.parse(situation.xgid) == situation
