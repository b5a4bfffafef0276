import csv
from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

import nardy
import needs
import positions
from compare_with_reference import compare
from nardy import BACKGAMMON, LONG, Position, Rules

with (needs.CASES / "moves.tsv").open() as file:
    CASES = list(csv.DictReader(file, delimiter="\t"))

randoms = st.randoms(use_true_random=True)


@pytest.mark.parametrize("rules", positions.EVERY_RULES, ids=str)
@settings(max_examples=10)
@given(random=randoms)
def test_set_up_positions_agree_with_the_reference(rules, random):
    for _ in range(80 if rules == BACKGAMMON else 10):
        compare(positions.set_up(random, rules), positions.roll(random))


@pytest.mark.parametrize(
    "rules", [*positions.EVERY_RULES, Rules("backgammon", checkers=3)], ids=str
)
def test_whole_games_agree_with_the_reference(rules):
    # Backgammon between wall builders goes on for thousands of turns.
    for position, dice in positions.game(Random(str(rules)), rules, rules.game == "long"):
        compare(position, dice)


@pytest.mark.parametrize("stack", [3, 4])
def test_a_double_may_empty_a_point_of_a_block_with_its_last_step(stack):
    rules = Rules(block="never", block_in_passing=True)
    for tall, gap in permutations(range(17, 24), 2):
        mine = {point: 1 for point in range(17, 24) if point != gap} | {tall: stack}
        compare(Position({**mine, 24: 10 - stack}, {22: 15}, rules), (2, 2))


def test_the_set_ups_reach_the_block_rules():
    random = Random(1)
    forbidden = in_passing = 0
    for _ in range(2000):
        position, dice = positions.set_up(random, LONG), positions.roll(random)
        strict, passing, free = (
            len(positions.under(position, **options).legal_moves(dice))
            for options in ({}, {"block_in_passing": True}, {"block": "free"})
        )
        forbidden += passing != free
        in_passing += strict != passing
    assert forbidden > 50
    assert in_passing > 10


@pytest.mark.parametrize("topic", sorted({case["topic"] for case in CASES}))
def test_recorded_cases(topic):
    for case in (case for case in CASES if case["topic"] == topic):
        position = Position.parse(f"{case['rules']} {case['position']}")
        opponent = case["position"].partition(" vs ")[2]
        expected = set()
        for result in case["results"].split("; "):
            text = case["position"] if result == "lost" else result
            mover, _, hit = (side.strip() for side in text.partition("vs"))
            mover = mover or f"off:{position.rules.checkers}"
            expected.add(Position.parse(f"{hit or opponent} vs {mover}", position.rules))
        moves = position.legal_moves([int(die) for die in case["dice"]])
        assert len(moves) == len(expected), case
        assert set(map(position.play, moves)) == expected, case


@pytest.mark.parametrize(
    ("rules", "counts"),
    [(LONG, [1, 22, 484, 35_387, 2_411_418, 325_347_436]), (BACKGAMMON, [1, 447, 202_782])],
    ids=["long", "backgammon"],
)
def test_perft(rules, counts):
    assert [nardy.perft(Position.start(rules), depth) for depth in range(len(counts))] == counts


def test_perft_counts_a_finished_game_as_a_leaf():
    assert nardy.perft(Position.parse("1 vs 24:15"), 3, threads=2) == 21


def test_backgammon_agrees_with_gnubg_nn():
    gnubg = needs.module("gnubg_nn")
    random = Random(2)
    for _ in range(10):
        for position, dice in list(positions.game(random, BACKGAMMON))[:-1]:
            board = position.to_array()[::-1, 1:].tolist()
            assert gnubg.position_id(board) == position.id
            keys = gnubg.moves(board, *dice)
            expected = [list(map(list, gnubg.board_from_position_key(key))) for key in keys]
            ours = [position.play(move).to_array()[:, 1:] for move in position.legal_moves(dice)]
            assert sorted(after.tolist() for after in ours) == sorted(expected or [board])


def test_a_lost_turn_is_one_move_without_steps():
    position = Position.parse("backgammon bar vs 6:2 5:2")
    (move,) = position.legal_moves((6, 5))
    assert move.steps == ()
    assert position.play(move) == position.swapped()


def test_the_moves_behave_as_a_tuple():
    position = Position.start(BACKGAMMON)
    moves = position.legal_moves((6, 5))
    listed = tuple(moves)
    assert moves == listed == position.legal_moves((5, 6))
    assert (moves[-1], moves[1:4], hash(moves)) == (listed[-1], listed[1:4], hash(listed))
    assert moves.index(position.parse_move("13/2", (6, 5))) == list(map(str, moves)).index("13/2")
    with pytest.raises(IndexError):
        moves[len(listed)]
    with pytest.raises(TypeError):
        moves[0] = listed[1]
