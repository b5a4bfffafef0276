"""Efforts, the quick calls, and the tables of rolls."""

import pickle

import pytest

import nardy
from nardy import Position, Stakes

LATE = Position.parse("15 12 9 8:2 6:3 5:2 3:2 2:3 vs 16 13 11 7:2 6:4 4:2 2:2 1:2")


def test_each_effort_is_its_options():
    def ranked(**options):
        return nardy.analyse(LATE, (4, 2), **options)

    assert ranked(effort="quick") == ranked(depth=1)
    assert ranked(effort="normal") == ranked()
    deep = ranked(effort="deep", trials=72)
    assert deep == ranked(effort="deep", trials=72, weights="large") != ranked(trials=72)
    assert nardy.analyse_cube(LATE, effort="deep").no_double_stderr > 0
    with pytest.raises(nardy.InvalidArgumentError, match="effort must be 'quick', 'normal' or"):
        ranked(effort="most")


@pytest.mark.parametrize("rules", [nardy.LONG, nardy.BACKGAMMON], ids=str)
def test_the_quick_calls_agree_with_the_full_ones(rules):
    games = nardy.batch.self_play(rules, games=2)
    for board, dice in zip(games.boards, games.dice.tolist(), strict=True):
        position = Position.from_array(board, rules)
        quick = nardy.evaluate(position)
        assert (
            quick
            == nardy.evaluate(position, weights="default")
            == pickle.loads(pickle.dumps(quick))
        )
        for options in {"depth": 0}, {"depth": 0, "stakes": Stakes()}, {"depth": 1}:
            best = nardy.analyse(position, dice, **options)[0].move
            assert nardy.best_move(position, dice, **options) == best


def test_the_rolls_average_to_depth_1():
    rows = nardy.roll_table(LATE)
    mean = sum(row.equity * len(set(row.dice)) for row in rows) / 36
    assert mean == pytest.approx(nardy.evaluate(LATE, depth=1).equity, abs=1e-6)


def test_two_moves_differ_by_their_replies():
    first, second = nardy.analyse(LATE, (4, 2), depth=1)[:2]
    replies = nardy.compare_moves(first.move, second.move)
    gain = sum(each.gain * len(set(each.dice)) for each in replies) / 36
    assert gain == pytest.approx(second.loss, abs=1e-6)


def test_a_roll_that_cannot_be_played_in_full_is_marked():
    blocked = [row.dice for row in nardy.roll_table(Position.start()) if not row.in_full]
    assert blocked == [(6, 6)]
