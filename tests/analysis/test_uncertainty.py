"""How unsure a search is, and the short rollouts with which the normal effort settles that."""

import json

import numpy as np
import pytest

import nardy
from nardy import Match, Position, Stakes
from needs import ROOT

WALLS = Position.parse("21:2 20:2 19:2 18 4:4 3:2 2 1 vs 19:2 18:3 17:4 12 5 4 3 2 1")
SOLVED = Position.parse("6 4 3 vs 5 4 2")
CLOSE_PLAY = (
    Position.parse("24:3 22 16 15:2 13:4 4 3 2:2 vs 24 23 22 21 20 18 13 11 9 8:2 7 6 5 2"),
    (6, 2),
)


@pytest.mark.parametrize("depth", range(4))
@pytest.mark.parametrize("stakes", [Stakes(), Stakes(match_length=5, score=(1, 3))], ids=str)
def test_an_exact_value_has_none_at_all(depth, stakes):
    cube = nardy.analyse_cube(SOLVED, stakes, depth=depth)
    found = [cube, cube.evaluation, nardy.evaluate(SOLVED, depth=depth)]
    found += nardy.analyse(SOLVED, (2, 1), depth=depth, stakes=stakes)
    assert {each.uncertainty for each in found} == {0}
    assert (found[-1].loss_uncertainty, found[-1].in_doubt, cube.in_doubt) == (0, False, False)


@pytest.mark.parametrize("text", ["6:5 5:5 4:5 vs 6:5 5:5 4:5", "7 2:7 vs 24:3 11:12"])
def test_any_other_value_has_some(text):
    for stakes in None, Stakes():
        assert 0 < nardy.evaluate(Position.parse(text), stakes=stakes).uncertainty < 0.03


def test_only_a_search_by_a_network_claims_one():
    def even(boards):
        return np.tile(np.float32([0.5, 0, 0, 0, 0]), (len(boards), 1))

    own = nardy.analyse_cube(WALLS, evaluator=even)
    assert (own.uncertainty, own.trials, own.in_doubt) == (None, 0, False)
    assert nardy.rollout(WALLS, trials=2, truncate=1).uncertainty is None


def test_it_is_true_to_rollouts_that_the_fit_never_saw():
    lines = (ROOT / "bench" / "rolled_cases.jsonl").read_text().splitlines()
    rows = []
    for case in (case for case in map(json.loads, lines) if case["kind"] == "play"):
        position = Position.parse(case["position"])
        found = nardy.evaluate(
            position.play(position.parse_move(case["plays"][0], case["dice"])), depth=2
        )
        rows.append(
            (found.uncertainty, abs(found.equity + case["equities"][0]), case["stderrs"][0])
        )
    uncertainties, errors, noise = np.transpose(sorted(row for row in rows if row[0] > 0))
    assert 0.9 <= np.mean(errors <= 2 * np.hypot(uncertainties, noise)) <= 0.98
    bottom, *_, top = np.array_split(errors, 5)
    assert top.mean() > 3 * bottom.mean()


def test_the_normal_effort_settles_a_doubtful_cube_and_a_depth_does_not():
    searched, settled = nardy.analyse_cube(WALLS, depth=2), nardy.analyse_cube(WALLS)
    assert (searched.trials, searched.in_doubt, settled.trials > 0) == (0, True, True)
    assert settled.no_double_stderr < settled.uncertainty < searched.uncertainty
    # A full cubeless rollout gives +0.46.
    errors = [abs(cube.evaluation.cubeless_equity - 0.46) for cube in (settled, searched)]
    assert errors[0] < errors[1] / 2
    assert settled == nardy.analyse_cube(WALLS, effort="normal", threads=3)


@pytest.mark.parametrize("stakes", [None, Stakes(cube=2, owner="mine")], ids=str)
def test_settled_plays_keep_one_scale_with_the_rest(stakes):
    searched = nardy.analyse(*CLOSE_PLAY, depth=2, stakes=stakes)
    settled = nardy.analyse(*CLOSE_PLAY, stakes=stakes)
    rolled = [each for each in settled if each.trials]
    assert 1 < len(rolled) < len(settled) == len(searched)
    assert {each.move for each in rolled} <= {each.move for each in searched if each.in_doubt}
    assert [each.loss for each in settled] == [settled[0].equity - each.equity for each in settled]
    anchor = next(each for each in settled if each.move == searched[0].move)
    assert anchor.equity - settled[-1].equity == pytest.approx(searched[-1].loss, abs=0.02)


def test_a_clear_verdict_is_only_searched():
    start, hopeless = Position.start(), Stakes(cube=2, owner="theirs")
    assert nardy.analyse(start, (4, 4)) == nardy.analyse(start, (4, 4), depth=2)
    for position, stakes in (start, Stakes()), (WALLS, hopeless):
        assert nardy.analyse_cube(position, stakes) == nardy.analyse_cube(position, stakes, depth=2)


def test_a_back_game_gets_more_trials_than_an_ordinary_cube_in_doubt():
    ordinary = "backgammon 22 13:2 9:2 8:2 6:3 4:2 3 2:2 vs 18:2 14 13:2 11 8:2 6:5 5:2"
    back_game = "backgammon 13:2 8:3 7:3 6:3 4:3 1 vs 22:2 20:3 13:2 8:2 6:2 5:2 4:2"
    cubes = (nardy.analyse_cube(Position.parse(text)) for text in (ordinary, back_game))
    assert [cube.trials for cube in cubes] == [288, 576]


@pytest.mark.parametrize("seed", range(3))
def test_noise_never_argues_against_a_double_after_the_crawford_game(seed):
    stakes = Stakes(match_length=7, score=(2, 6))
    cube = nardy.analyse_cube(WALLS, stakes, seed=seed)
    assert cube.should_double
    assert not nardy.analyse_cube(Position.start(), stakes, depth=2).in_doubt


def test_a_review_settles_a_grade_in_doubt_and_keeps_it_apart(tmp_path):
    match = Match()
    game = match.new_game(position=WALLS)
    game.start(player=0)
    game.double()
    searched = nardy.review(match, depth=2, checkpoint=tmp_path / "kept").decisions[0]
    review = nardy.review(match, checkpoint=tmp_path / "kept")
    settled = review.decisions[0]
    assert (searched.in_doubt, searched.played.trials) == (True, 0)
    assert settled.played.trials == nardy.analyse_cube(WALLS).trials
    review.write(tmp_path / "review.json")
    assert nardy.read_review(tmp_path / "review.json").decisions[0] == settled


def test_tables_show_a_verdict_in_doubt(cli):
    position, (high, low) = CLOSE_PLAY
    assert "In doubt" in cli("cube", WALLS, "--depth", 2).stdout
    assert "In doubt" not in cli("cube", "start").stdout
    assert "\n1? " in cli("analyse", position, f"{high}{low}", "--depth", 2).stdout
