"""A move that is made a step at a time ends in exactly the legal moves."""

import pytest

import nardy
from nardy import IllegalMoveError, Position, Rules


def endings(move):
    if move.move is not None:
        assert move.position.play(move.move).theirs == move.mine
        return {move.move}
    assert move.next_steps
    return set().union(*(endings(move.step(*step)) for step in move.next_steps))


@pytest.mark.parametrize(
    "rules",
    [nardy.LONG, nardy.BACKGAMMON, Rules(block="never", second_from_head="any_double")],
    ids=str,
)
def test_the_offered_steps_reach_every_legal_move_and_no_other_step_is_taken(rules):
    games = nardy.batch.self_play(rules, games=2, weights="large")
    for board, dice in zip(games.boards, games.dice.tolist(), strict=True):
        position = Position.from_array(board, rules)
        begun = position.begin_move(dice)
        assert endings(begun) == set(position.legal_moves(dice))
        for step in {(s, max(s - d, 0)) for s in position.mine for d in dice} - {*begun.next_steps}:
            with pytest.raises(IllegalMoveError):
                begun.step(*step)


@pytest.mark.parametrize(
    ("text", "dice", "steps", "reason"),
    [
        ("start", (6, 5), [(24, 18), (24, 19)], "head"),
        ("start", (6, 5), [(24, 13)], "wrong_distance"),
        ("start", (6, 5), [(18, 13)], "no_checker"),
        ("backgammon start", (6, 5), [(24, 19)], "closed_point"),
        ("backgammon bar 6:14 vs 6:15", (2, 1), [(6, 4)], "bar_first"),
        ("backgammon 9 3:14 vs 6:15", (3, 1), [(3, 0)], "not_all_home"),
    ],
)
def test_a_refusal_names_its_rule(text, dice, steps, reason):
    move = Position.parse(text).begin_move(dice)
    for step in steps[:-1]:
        move = move.step(*step)
    with pytest.raises(IllegalMoveError) as refusal:
        move.step(*steps[-1])
    assert refusal.value.reason == reason


def test_undo_and_the_dice_left():
    begun = Position.start().begin_move((5, 6))
    later = begun.step(24, 18)
    assert (begun.dice_left, later.dice_left, later.mine) == ((6, 5), (5,), {24: 14, 18: 1})
    assert later.undo() == begun
