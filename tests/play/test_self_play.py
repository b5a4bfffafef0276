"""`batch.self_play` with any player, starts and exploration."""

import numpy as np
import pytest

from nardy import BACKGAMMON, InvalidArgumentError, Player, Position, batch

STARTS = [Position.parse(f"backgammon {text}") for text in ("24 13:2 vs 18 6:2", "8:3 vs bar 5:2")]


def test_a_chooser_plays_the_games_of_the_network_that_it_asks():
    chooser = Player(chooser=lambda boards, dice: batch.best_moves(boards, dice, BACKGAMMON))
    games = batch.self_play(BACKGAMMON, games=5, player=chooser)
    assert np.array_equal(games.boards, batch.self_play(BACKGAMMON, games=5).boards)
    assert games.explored is None


@pytest.mark.parametrize("player", ["random", "greedy:1", "level:1"])
def test_games_begin_from_their_starts_in_turn(player):
    games = batch.self_play(starts=STARTS, games=3, player=player)
    firsts = [Position.from_array(board, BACKGAMMON) for board in games.boards[games.offsets[:-1]]]
    assert firsts == [*STARTS, STARTS[0]]
    assert (games.results[games.offsets[1:] - 1] > 0).all()
    assert len(batch.self_play(starts=STARTS, player=player).offsets) == 3


def test_a_seed_has_the_rolls_that_the_last_release_gave_it():
    rolls = batch.self_play(BACKGAMMON, games=2, seed=5).dice[:3]
    assert rolls.tolist() == [[4, 5], [5, 5], [2, 3]]


def test_only_the_marked_moves_are_not_the_players():
    games = batch.self_play(BACKGAMMON, games=20, exploration=0.25)
    goes_on = np.ones(len(games), bool)
    goes_on[games.offsets[1:] - 1] = False
    best = batch.best_moves(games.boards, games.dice, BACKGAMMON)
    differs = (best != np.roll(games.boards, -1, axis=0)).any(axis=(1, 2)) & goes_on
    assert not differs[~games.explored].any()
    assert differs[games.explored].mean() > 0.5
    assert games.explored.mean() == pytest.approx(0.25, abs=0.04)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"exploration": 2}, "from 0 to 1"),
        ({"player": "greedy", "depth": 1}, "not both"),
        ({"starts": [Position.parse("6 off:14 vs off:15")]}, "finished game"),
        ({"rules": np.zeros((1, 2, 26))}, "rules must be a Rules"),
        ({"starts": []}, "must hold a position"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InvalidArgumentError, match=message):
        batch.self_play(**options)
