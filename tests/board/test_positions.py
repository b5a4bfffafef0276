import base64
import copy
import pickle
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import nardy
import positions
from nardy import (
    BACKGAMMON,
    LONG,
    InvalidArgumentError,
    InvalidPositionError,
    ParseError,
    Position,
    Rules,
)


@pytest.mark.parametrize("rules", positions.EVERY_RULES, ids=str)
def test_every_form_of_a_position_is_read_back(rules):
    random = Random(3)
    for _ in range(20):
        position = positions.set_up(random, rules)
        copies = {
            Position.parse(str(position)),
            Position.parse(position.id, position.rules),
            Position.from_array(position.to_array().astype(">i4"), position.rules),
            Position(position.mine, position.theirs, position.rules),
            pickle.loads(pickle.dumps(position)),
            eval(repr(position)),
        }
        assert copies == {position}


def test_a_position_describes_itself():
    position = Position({24: 12, 18: 1, 13: 1}, {24: 15}, Rules(block="home"))
    assert str(position) == "long block=home 24:12 18 13 off:1 vs 24:15"
    assert (position.pips, position.off, position.outcome) == ((319, 360), (1, 0), None)
    assert position.swapped().theirs == position.mine == {24: 12, 18: 1, 13: 1}


@pytest.mark.parametrize(
    "text",
    ["LONG 13, 18:1,24:13 VS 24:15", "\ufeff 24:13\u00a018\t13 off:0 vs\r\n24:15 \r\n"],
)
def test_position_text_is_forgiving(text):
    assert Position.parse(text) == Position({24: 13, 18: 1, 13: 1}, {24: 15})


@pytest.mark.parametrize(
    ("position_id", "text"),
    [
        ("4HPwATDgc/ABMA", "start"),
        ("ADAAAQAkIAAAAA", "24 17 15 vs 23 13:2"),
        ("fycAAPC9EwwAAA", "10:2 5 3:3 2:4 1:5 vs 4 2:3 1:7"),
    ],
)
def test_published_position_ids(position_id, text):
    assert Position.parse(position_id) == Position.parse(text, BACKGAMMON)
    assert Position.parse(text, BACKGAMMON).id == position_id


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("1 vs off:15", -1),
        ("24:15 vs off:15", -2),
        ("backgammon 18:15 vs off:15", -2),
        ("backgammon 19 1:14 vs off:15", -3),
        ("backgammon bar 1:14 vs off:15", -3),
    ],
)
def test_a_finished_game_has_an_outcome_and_no_moves(text, points):
    position = Position.parse(text)
    assert (position.outcome, len(position.legal_moves((2, 1)))) == (points, 0)


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("24:15 23 vs 24:15", InvalidPositionError, "too many checkers"),
        ("24:256 vs 24:15", InvalidPositionError, "too many checkers"),
        ("24 off:3 vs 24:15", InvalidPositionError, "too few checkers"),
        ("12 vs 24:15", InvalidPositionError, "both sides stand on one point"),
        ("backgammon 24 vs 1", InvalidPositionError, "both sides stand on one point"),
        ("bar vs 24", InvalidPositionError, "no bar"),
        ("off:15 vs 24", InvalidPositionError, "loser on roll"),
        (
            "backgammon bar 6:2 5:2 4:2 3:2 2:2 1:2 vs bar 6:2 5:2 4:2 3:2 2:2 1:2",
            InvalidPositionError,
            "neither side can ever move",
        ),
        ("", ParseError, "two sides"),
        ("24:15 vs", ParseError, "two sides"),
        ("24 vs 24 vs 24", ParseError, "two sides"),
        ("24 26 vs 24", ParseError, "column 4 .* no point 26"),
        ("24 24 vs 24", ParseError, "named once"),
        ("24:-1 vs 24", ParseError, "column 1"),
        ("long colour=red 24 vs 24", ParseError, "the options are"),
        ("long block=wall 24 vs 24", ParseError, "block must be"),
        ("long backgammon 24 vs 24", ParseError, "contradicts"),
        ("//////////////", ParseError, "not a Position ID"),
        ("backgammon checkers=5 start", InvalidArgumentError, "start for 15 or 3"),
    ],
)
def test_bad_positions_name_the_cause(text, error, message):
    with pytest.raises(error, match=message):
        Position.parse(text)


@settings(max_examples=300)
@given(st.text("0123456789: vsbarof", max_size=20) | st.text("AB4w+/", min_size=14, max_size=14))
def test_any_text_gives_a_position_or_a_clear_error(text):
    try:
        position = Position.parse(text)
    except (ParseError, InvalidPositionError):
        return
    assert Position.parse(str(position)) == position


@pytest.mark.parametrize(
    "call",
    [
        lambda: Rules("chess"),
        lambda: Rules(checkers=16),
        lambda: Rules(checkers=2.0),
        lambda: Rules(block_in_passing="no"),
        lambda: Rules("backgammon", block="home"),
        lambda: Position({24: 1.5}, {24: 1}),
        lambda: Position({-1: 1}, {24: 1}),
        lambda: Position([24], {24: 1}),
        lambda: Position.start("long"),
        lambda: Position.parse(None),
        lambda: Position.parse("long 24 vs 24", BACKGAMMON),
        lambda: Position.from_array(np.zeros(52, int), nardy.LONG),
        lambda: Position.from_array(Position.start().to_array().astype(int) + 256, nardy.LONG),
        lambda: Position.start().play("24/13"),
        lambda: Position.start().play(Position.start(BACKGAMMON).legal_moves((2, 1))[0]),
        lambda: nardy.Move(),
        lambda: nardy.perft(Position.start(), -1),
        lambda: nardy.perft(Position.start(), 1, threads=0),
    ],
)
def test_bad_arguments_raise_our_value_errors(call):
    with pytest.raises(nardy.NardyError) as caught:
        call()
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize(
    "dice",
    [(0, 1), (7, 1), (-1, 1), (2**64 + 1, 1), (1.0, 2), (True, 2), (1,), (1, 2, 3), "65", 65],
)
def test_bad_dice_are_refused(dice):
    with pytest.raises(InvalidArgumentError, match="dice must be two integers from 1 to 6"):
        Position.start().legal_moves(dice)


def test_numpy_dice_are_accepted():
    assert str(Position.start().legal_moves(np.array([5, 6], np.int8))[0]) == "24/13"


def test_values_are_immutable():
    position = Position.start()
    position.to_array()[:] = 0
    position.mine.clear()
    assert position == Position({24: 15}, {24: 15})
    move = position.legal_moves((6, 5))[0]
    for value, name in ((position, "rules"), (LONG, "checkers"), (move, "steps")):
        with pytest.raises(AttributeError):
            setattr(value, name, None)
        assert copy.deepcopy(value) == value


def test_a_stored_pickle_still_opens():
    stored = base64.b64decode(
        "gASV2AAAAAAAAACMBW5hcmR5lIwETW92ZZSTlCmBlH2UKIwIcG9zaXRpb26UaACMCFBvc2l0aW9ulJOUfZRLGEsP"
        "c32USxhLD3NoAIwFUnVsZXOUk5QpgZR9lCiMBGdhbWWUjARsb25nlIwIY2hlY2tlcnOUSw+MBWJsb2NrlIwEaG9t"
        "ZZSMEGJsb2NrX2luX3Bhc3NpbmeUiYwQc2Vjb25kX2Zyb21faGVhZJSMB2RvdWJsZXOUdWKHlFKUjBBzb3VyY2Vz"
        "X2FuZF9kaWNllF2UKEsYSwaGlEsSSwWGlGV1Yi4="
    )
    rules = Rules(block="home")
    assert pickle.loads(stored) == Position.start(rules).parse_move("24/13", (6, 5))


def test_a_first_move_loads_no_other_package(python):
    code = """
import sys, nardy
str(nardy.Position.parse("24 vs 24").legal_moves((6, 5))[0])
print([name for name in ("numpy", "typer", "rich") if name in sys.modules])
"""
    assert python(code) == "[]"
