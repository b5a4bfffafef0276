"""The network's numbers are consistent, and do not depend on how they were reached."""

import os
import subprocess
import sys

import numpy as np
import pytest

import nardy
from nardy import Position, Rules, _core, batch
from samples import GAMES, ROLLS, arrays, chances, played

games = pytest.mark.parametrize("rules", GAMES, ids=str)


@games
def test_updating_step_by_step_equals_starting_afresh(rules):
    boards, _ = arrays(played(rules))
    in_game_order = batch.evaluate(boards, rules, threads=1)
    afresh = [chances(nardy.evaluate(position)) for position, _ in played(rules)]
    assert np.array_equal(in_game_order, afresh)
    shuffle = np.random.default_rng(1).permutation(len(boards))
    assert np.array_equal(batch.evaluate(boards[shuffle], rules, threads=2), in_game_order[shuffle])


def test_every_tier_gives_the_same_bits():
    code = """
import hashlib, nardy
from nardy import _core
for rules in nardy.LONG, nardy.BACKGAMMON:
    boards = nardy.batch.self_play(rules, games=6).boards
    seen = hashlib.sha256(boards.tobytes())
    for weights in "default", "large", "v1":
        seen.update(nardy.batch.evaluate(boards, rules, weights=weights).tobytes())
        seen.update(nardy.batch.rollout(boards[:40], rules, trials=2, weights=weights).equity)
    print(seen.hexdigest())
print(_core.simd())
"""

    def run(tier):
        environment = {**os.environ, "NARDY_SIMD": tier}
        return subprocess.check_output([sys.executable, "-c", code], env=environment).split()

    best, portable = run(""), run("portable")
    assert portable[2] == b"portable"
    assert best[:2] == portable[:2]
    if best[2] == b"avx512":
        assert run("avx2") == [*portable[:2], b"avx2"]


def test_an_unknown_tier_is_named():
    run = subprocess.run(
        [sys.executable, "-m", "nardy", "analyse", "start", "31"],
        env={**os.environ, "NARDY_SIMD": "mmx"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 2
    assert "'mmx'" in run.stderr
    assert _core.simd() in run.stderr


@games
def test_chances_nest_and_impossible_endings_are_exactly_zero(rules):
    boards, _ = arrays(played(rules))
    for depth in (0, 1):
        win, gammon, triple, lose_gammon, lose_triple = batch.evaluate(boards, rules, depth=depth).T
        assert ((triple >= 0) & (triple <= gammon) & (gammon <= win) & (win <= 1)).all()
        assert ((lose_triple >= 0) & (lose_triple <= lose_gammon)).all()
        assert (lose_gammon <= 1 - win + 1e-6).all()
        i_am_safe, they_are_safe = boards[:, :, 0].T > 0
        assert i_am_safe.any()
        assert not lose_gammon[i_am_safe].any()
        assert not gammon[they_are_safe].any()
        assert triple.any() == (rules.game == "backgammon")


@games
def test_depth_one_is_the_mean_of_the_best_plays(rules):
    for position, _ in played(rules)[::25]:
        best = [(nardy.analyse(position, dice, depth=0)[0], weight) for dice, weight in ROLLS]
        mean = sum(weight * np.array(chances(move)) for move, weight in best) / 36
        assert chances(nardy.evaluate(position, depth=1)) == pytest.approx(mean, abs=1e-6)


@games
def test_the_cache_changes_nothing(rules):
    # A search of depth 2 has a cache, and so its moves of depth 0 and 1 were judged through one.
    for position, dice in played(rules)[3:60:8]:
        for ranked in nardy.analyse(position, dice, depth=2, threads=1):
            alone = nardy.evaluate(position.play(ranked.move), depth=ranked.depth)
            assert ranked.equity == -alone.equity


@games
@pytest.mark.parametrize("depth", [0, 1, 2])
def test_analysis_holds_every_move_and_sifted_ones_come_last(rules, depth):
    turns = played(rules)[::14]
    chosen = batch.best_moves(*arrays(turns), rules, depth=depth)
    for (position, dice), board in zip(turns, chosen, strict=True):
        ranked = nardy.analyse(position, dice, depth=depth)
        assert {each.move for each in ranked} == set(position.legal_moves(dice))
        assert len(ranked) == len(position.legal_moves(dice))
        order = [(each.depth, each.equity) for each in ranked]
        assert order == sorted(order, reverse=True)
        assert all(each.depth == depth for each in ranked[:2])
        assert all(each.loss == ranked[0].equity - each.equity >= 0 for each in ranked)
        assert np.array_equal(position.play(ranked[0].move).to_array(), board)


def test_threads_change_nothing_at_depth_three():
    position = Position.start(nardy.BACKGAMMON)
    one, two = (nardy.analyse(position, (4, 3), depth=3, threads=n) for n in (1, 2))
    assert one == two
    assert one[0].depth == 3


def test_an_included_move_is_searched_in_full():
    position = Position.start(nardy.BACKGAMMON)
    worst = nardy.analyse(position, (3, 1))[-1]
    assert worst.depth == 0
    again = nardy.analyse(position, (3, 1), include=[worst.move])
    assert next(each.depth for each in again if each.move == worst.move) == 2
    with pytest.raises(nardy.InvalidArgumentError, match="not a move of the roll"):
        nardy.analyse(position, (6, 5), include=[worst.move])


@pytest.mark.parametrize("game", ["long", "backgammon"])
@pytest.mark.parametrize("depth", [0, 2])
def test_between_equal_moves_the_one_that_bears_off_more_is_first(game, depth):
    won = Position.parse(f"{game} 3 2 1:2 vs 6:10")
    ranked = nardy.analyse(won, (2, 1), depth=depth)
    assert {each.equity for each in ranked} == {1}
    assert str(ranked[0].move) == "2/off 1/off"


@pytest.mark.parametrize(
    ("dice", "play", "equity"),
    [
        ((3, 1), "8/5 6/5", 0.167),
        ((4, 2), "8/4 6/4", 0.123),
        ((6, 1), "13/7 8/7", 0.104),
        ((5, 3), "8/3 6/3", 0.064),
        ((6, 5), "24/13", 0.055),
    ],
)
def test_published_opening_plays(dice, play, equity):
    best = nardy.analyse(Position.start(nardy.BACKGAMMON), dice)[0]
    assert str(best.move) == play
    assert best.equity == pytest.approx(equity, abs=0.02)


def test_a_finished_game_is_its_result():
    over = Position.parse("backgammon bar 6:14 vs off:15")
    assert chances(nardy.evaluate(over, depth=2)) == [0, 0, 0, 1, 1]
    assert nardy.evaluate(over).equity == nardy.rollout(over, trials=5).equity == -3
    assert nardy.analyse(over, (1, 2)) == nardy.analyse(over, (1, 2), trials=36) == ()
    board = over.to_array()[None]
    assert np.array_equal(batch.best_moves(board, [[1, 2]], over.rules), board)


def test_other_rules_are_followed():
    wall = "24:10 23 22 21 20 10 vs 24:15"
    for block, legal in (("free", True), ("ahead", False)):
        ranked = nardy.analyse(Position.parse(wall, Rules(block=block)), (5, 1))
        assert ("24/19 10/9" in {str(each.move) for each in ranked}) == legal
    few = nardy.evaluate(Position.parse("long checkers=3 1 vs 24:3"))
    assert (few.win_gammon, few.equity) == (1, 2)


def test_bad_options_are_named():
    start = Position.start()
    with pytest.raises(nardy.InvalidArgumentError, match="depth must be an integer from 0 to 3"):
        nardy.evaluate(start, depth=4)
    with pytest.raises(nardy.InvalidArgumentError, match="position must be a Position"):
        nardy.evaluate("start")
    with pytest.raises(nardy.InvalidArgumentError, match="truncate is an option of rollouts"):
        nardy.analyse(start, (3, 1), truncate=5)
    boards = np.stack([start.to_array()] * 3)
    boards[2, 0, 5] = 1
    with pytest.raises(nardy.InvalidPositionError, match="row 2: too many checkers"):
        batch.evaluate(boards, nardy.LONG)
    assert batch.evaluate(boards[:0], nardy.LONG).shape == (0, 5)
