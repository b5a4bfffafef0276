"""Data by the million: games, rankings and labels as arrays."""

import numpy as np
import pytest

import nardy
import needs
from nardy import Position, Stakes, batch


@pytest.mark.parametrize("rules", [nardy.LONG, nardy.BACKGAMMON], ids=str)
def test_self_play_is_whole_games_of_best_moves(rules):
    games = batch.self_play(rules, games=30, seed=4)
    firsts, lasts = games.offsets[:-1], games.offsets[1:] - 1
    after = batch.best_moves(games.boards, games.dice, rules)
    assert (games.boards[firsts] == Position.start(rules).to_array()).all()
    assert (np.delete(after, lasts, 0) == np.delete(games.boards, firsts, 0)).all()
    assert (games.results[lasts] == -batch.outcomes(after[lasts], rules)).all()
    assert (np.delete(games.results, lasts) == -np.delete(games.results, firsts)).all()
    assert (np.diff(games.dice[firsts]) == 0).any() == (rules == nardy.LONG)


def test_a_batch_is_ranked_as_its_rows_are():
    games, stakes = batch.self_play(games=1), Stakes(match_length=5, score=(3, 1))
    ranked = batch.analyse(games.boards, games.dice, nardy.LONG, depth=1, stakes=stakes)
    for i in range(0, len(games), 9):
        position, rows = (
            Position.from_array(games.boards[i], nardy.LONG),
            slice(*ranked.offsets[i : i + 2]),
        )
        alone = nardy.analyse(position, games.dice[i], depth=1, stakes=stakes)
        assert ranked.equity[rows].tolist() == [each.equity for each in alone]
        steps = tuple(tuple(step) for step in ranked.steps[rows][0].tolist() if step[0])
        assert steps == alone[0].move.steps
        assert (ranked.boards[rows][0] == position.play(alone[0].move).to_array()).all()


def test_with_their_own_dice_the_errors_of_rows_average_out():
    boards = np.repeat(Position.parse("9 8 7 6 5 4 3 vs 10 8 7 6 5 3 2").to_array()[None], 2000, 0)
    options = {"policy": "random", "trials": 10}
    truth = batch.rollout(boards[:1], nardy.LONG, policy="random", trials=400_000).equity[0]
    assert batch.rollout(boards, nardy.LONG, **options).equity.std() < 1e-12
    own = batch.rollout(boards, nardy.LONG, shared_dice=False, **options)
    assert own.equity.std() > 0.2
    assert own.equity.mean() == pytest.approx(truth, abs=0.025)


def test_pandas_takes_each_result_in_one_call():
    frame = needs.module("pandas").DataFrame
    games = batch.self_play(games=2)
    ranked, labels = (
        batch.analyse(games.boards, games.dice, nardy.LONG),
        batch.rollout(games.boards[:3], nardy.LONG, trials=2),
    )
    assert frame(games).groupby("game").size().tolist() == np.diff(games.offsets).tolist()
    assert (
        frame(ranked).query("rank == 1").equity.tolist()
        == ranked.equity[ranked.offsets[:-1]].tolist()
    )
    assert frame(labels).stderr.tolist() == labels.stderr.tolist()
