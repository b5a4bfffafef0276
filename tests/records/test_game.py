import pickle

import pytest

import nardy
from nardy import BACKGAMMON, LONG, Game, InvalidArgumentError, Match, Position, Stakes
from recorded import random_match, story


def after_one_turn(**stakes):
    """Player 1 is on roll."""
    game = Game(BACKGAMMON, stakes=Stakes(**stakes))
    game.roll((3, 1))
    game.play("8/5 6/5")
    return game


def finish(text, **stakes):
    game = Game(position=Position.parse(text), stakes=Stakes(**stakes))
    game.start(player=0)
    game.roll((2, 1))
    game.play("1/off")
    return game.winner, game.points, game.ending


def test_backgammon_plays_the_opening_throw():
    game = Game(BACKGAMMON)
    assert (game.start((2, 5)), game.dice) == (1, (5, 2))


def test_long_nardy_rolls_afresh_and_may_open_on_a_double():
    game = Game()
    assert (game.start((6, 1)), game.dice, game.rules) == (0, None, LONG)
    assert not game.may_double
    game.roll((6, 6))
    assert game.play("24/18(2)").after == game.position
    assert game.player == 1


def test_no_game_opens_on_a_double_with_both_dice():
    assert all(len(set(Game(opening="both_dice", seed=seed).roll())) == 2 for seed in range(60))
    with pytest.raises(InvalidArgumentError, match="tie"):
        Game(BACKGAMMON).roll((4, 4))


def test_seeded_dice_never_change_and_survive_undo():
    game = Game(seed=1)
    rolls = []
    for _ in range(4):
        rolls.append(game.roll())
        game.undo()
        game.play(game.position.legal_moves(game.roll())[0])
    assert [turn.dice for turn in game.turns] == rolls == [(4, 2), (6, 5), (4, 3), (6, 4)]


def test_undo_takes_back_one_action_at_a_time():
    game = after_one_turn()
    game.double()
    game.drop()
    game.undo()
    assert (game.over, game.offer.value) == (False, 2)
    for _ in range(3):
        game.undo()
    assert (game.history, game.player, game.position) == ((), None, Position.start(BACKGAMMON))
    with pytest.raises(InvalidArgumentError, match="nothing to undo"):
        game.undo()


def test_the_taker_owns_the_cube():
    game = after_one_turn()
    game.double()
    with pytest.raises(InvalidArgumentError, match="answered"):
        game.roll()
    game.take()
    assert (game.player, game.stakes) == (1, Stakes(cube=2, owner="theirs"))
    with pytest.raises(InvalidArgumentError, match="opponent owns"):
        game.double()


def test_beavers_and_raccoons_leave_the_cube_with_the_taker():
    game = after_one_turn(beavers=True)
    game.double()
    game.beaver()
    game.drop()
    assert (game.winner, game.points) == (0, 2)
    game.undo()
    game.beaver()
    game.take()
    assert game.stakes == Stakes(cube=8, owner="theirs", beavers=True)
    plain = after_one_turn()
    plain.double()
    with pytest.raises(InvalidArgumentError, match="not allowed"):
        plain.beaver()


def test_scoring():
    assert finish("1 vs 6:14") == (0, 1, "bear_off")
    assert finish("1 vs 24:15", cube=4, owner="mine") == (0, 8, "bear_off")
    assert finish("backgammon 1 vs bar 6:14") == (0, 3, "bear_off")
    assert finish("backgammon 1 vs 6:15", jacoby=True) == (0, 1, "bear_off")
    assert finish("backgammon 1 vs 6:15", jacoby=True, cube=2, owner="mine") == (0, 4, "bear_off")


def test_resigning_a_gammon_costs_twice_the_cube():
    game = after_one_turn(cube=2, owner="mine")
    game.resign(0, level=2)
    assert (game.winner, game.points, game.ending) == (1, 4, "resignation")
    with pytest.raises(InvalidArgumentError, match="over"):
        game.roll()
    with pytest.raises(InvalidArgumentError, match="level"):
        Game(LONG).resign(0, level=3)


def test_an_illegal_play_stands_only_when_accepted():
    game = Game(opening="both_dice")
    game.roll((6, 5))
    with pytest.raises(nardy.IllegalMoveError):
        game.play("24/18 24/19")
    with pytest.raises(nardy.IllegalMoveError):
        game.play("20/14", accept_illegal=True)
    turn = game.play("24/18 24/19", accept_illegal=True)
    assert (turn.illegal, turn.move, turn.notation) == ("head", None, "24/19 24/18")
    assert game.position.theirs == {24: 13, 19: 1, 18: 1}


def test_a_move_of_another_roll_is_illegal():
    game = Game(opening="both_dice")
    game.roll((6, 5))
    with pytest.raises(nardy.IllegalMoveError):
        game.play(game.position.legal_moves((2, 1))[0])


@pytest.mark.parametrize("rule", [True, False])
def test_the_crawford_game_comes_once(rule):
    match = Match(3, crawford=rule)
    for loser, level in ((1, 2), (0, 1), (0, 1), (0, 1)):
        match.new_game().resign(loser, level=level)
    assert [game.crawford for game in match.games] == [False, rule, False, False]
    assert (match.score, match.winner) == ((2, 3), 1)
    with pytest.raises(InvalidArgumentError, match="match is over"):
        match.new_game()


def test_the_crawford_game_has_no_cube():
    with pytest.raises(InvalidArgumentError, match="Crawford"):
        after_one_turn(match_length=3, score=(2, 0), crawford=True).double()


def test_a_seed_fixes_a_whole_match():
    match = random_match(7, rules=LONG)
    assert story(match) == story(random_match(7, rules=LONG)) != story(random_match(8, rules=LONG))
    assert story(pickle.loads(pickle.dumps(match))) == story(match)
    assert len({game.turns[0] for game in match.games}) == len(match.games)


@pytest.mark.parametrize("rules", [nardy.LONG, nardy.BACKGAMMON])
def test_a_turn_is_spelled_as_its_move_is(rules):
    match = random_match(1, 0, games=20, rules=rules)
    assert all(turn.notation == str(turn.move) for game in match.games for turn in game.turns)


def test_a_resignation_for_less_than_can_be_lost_waits_for_its_answer():
    match = nardy.Match(5, position=nardy.Position.parse("24:15 vs 1 off:14"))
    game = match.new_game()
    game.start(player=0)
    game.offer_resignation(0)
    assert (game.over, game.resignation) == (False, (0, 1))
    assert nardy.Match.from_dict(match.to_dict()).games[0].resignation == (0, 1)
    game.reject()
    game.offer_resignation(0)
    game.accept()
    assert (match.score, game.resignation) == ((0, 1), None)
    game.undo()
    game.offer_resignation(0, level=2)
    assert match.score == (0, 2)
    match.forfeit(1)
    assert (match.score, match.winner, len(match.games)) == ((5, 2), 0, 2)
