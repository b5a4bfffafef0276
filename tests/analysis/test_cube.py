"""The cube model against its formulas, published figures, and endings that can be worked out."""

import pytest

import nardy
from nardy import BACKGAMMON, LONG, Position, Stakes, _core, analyse_cube, match_equity
from samples import GAMES, played

# The side on roll wins now or never: with 19, 26 and 34 throws of 36.
SLIM, FAIR, CRUSHING = (Position.parse(f"backgammon {p} vs 1") for p in ("5 2", "2:2", "4"))


@pytest.mark.parametrize(
    ("leader", "trailer", "chance"),
    [(1, 2, 0.67736), (2, 3, 0.59947), (2, 4, 0.66870), (3, 5, 0.64795)],
)
def test_published_match_equities(leader, trailer, chance):
    assert match_equity(leader, trailer, BACKGAMMON) == pytest.approx(chance, abs=6e-6)
    assert match_equity(trailer, leader, BACKGAMMON) == pytest.approx(1 - chance, abs=6e-6)


def test_the_method_for_long_nardy_recovers_the_published_table():
    for leader, trailer in [(1, 2), (1, 5), (2, 3), (2, 4), (3, 5), (4, 9), (7, 11), (15, 25)]:
        computed = _core.computed_match_equity(BACKGAMMON._native, leader, trailer)
        assert computed == pytest.approx(match_equity(leader, trailer, BACKGAMMON), abs=0.01)


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_every_point_counts_up_to_99_away(rules):
    for mine in range(1, 100):
        row = [match_equity(mine, theirs, rules) for theirs in range(1, 100)]
        assert row == sorted(set(row))
        assert row[mine - 1] == 0.5


def test_fewer_marses_help_the_leader():
    assert match_equity(1, 2, LONG) > match_equity(1, 2, BACKGAMMON)


@pytest.mark.parametrize("win", [0.1, 0.4, 0.65, 0.9])
def test_money_equities_follow_janowski(win):
    wins, losses, efficiency = 1.3, 1.1, 0.68
    take, cash = (losses - 0.5) / (wins + losses + 0.5), (losses + 1) / (wins + losses + 0.5)
    inner = {None: [(take, -1), (cash, 1)], "mine": [(cash, 1)], "theirs": [(take, -1)]}
    for owner, knots in inner.items():
        line = [(0, -losses), *knots, (1, wins)]
        (x0, y0), (x1, y1) = next(p for p in zip(line, line[1:], strict=False) if p[1][0] > win)  # noqa: RUF007
        live, dead = y0 + (y1 - y0) * (win - x0) / (x1 - x0), win * wins - (1 - win) * losses
        stakes = Stakes(cube=2, owner=owner)._native
        chances = [win, 0.3 * win, 0, 0.1 * (1 - win), 0]
        holding, _ = _core.cube_equities(LONG._native, stakes, chances, efficiency)
        assert holding == pytest.approx(efficiency * live + (1 - efficiency) * dead, abs=1e-6)


@pytest.mark.parametrize("options", [{"depth": 1}, {"depth": 3}, {"trials": 36}], ids=str)
def test_last_roll_decisions(options):
    for position, throws, take in ((SLIM, 19, True), (FAIR, 26, True), (CRUSHING, 34, False)):
        cube, equity = analyse_cube(position, **options), throws / 18 - 1
        assert (cube.no_double, cube.double_take, cube.double_pass) == pytest.approx(
            (equity, 2 * equity, 1), abs=1e-5
        )
        assert (cube.should_double, cube.should_take) == (True, take)
        assert cube.evaluation.equity == pytest.approx(min(2 * equity, 1), abs=1e-5)


def test_a_last_roll_in_a_match():
    stakes, win = Stakes(match_length=7, score=(4, 2)), 26 / 36
    cube = analyse_cube(FAIR, stakes)

    def chance(points):
        won, lost = match_equity(3 - points, 5, BACKGAMMON), match_equity(3, 5 - points, BACKGAMMON)
        return win * won + (1 - win) * lost

    won, lost = match_equity(2, 5, BACKGAMMON), match_equity(3, 4, BACKGAMMON)
    assert cube.no_double == pytest.approx(2 * win - 1)
    assert cube.double_take == pytest.approx(2 * (chance(2) - lost) / (won - lost) - 1)
    assert cube.evaluation.match_win == pytest.approx(min(chance(2), won))


def test_at_double_match_point_only_the_win_counts():
    for position, _ in played(BACKGAMMON)[:40:8]:
        result = nardy.evaluate(position, depth=1, stakes=Stakes(match_length=1))
        assert result.match_win == pytest.approx(result.win, abs=1e-6)


def test_around_the_crawford_game():
    start = Position.start(BACKGAMMON)
    crawford = analyse_cube(start, Stakes(match_length=5, score=(2, 4), crawford=True))
    assert not crawford.available
    assert not crawford.should_double
    assert analyse_cube(start, Stakes(match_length=5, score=(2, 4))).should_double
    leader = analyse_cube(CRUSHING, Stakes(match_length=5, score=(4, 2)))
    assert not leader.should_double
    assert leader.double_take < leader.no_double


def test_too_good_unless_the_jacoby_rule_holds():
    closed_out = Position.parse("backgammon 8:3 6:2 5:2 4:2 3:2 2:2 1:2 vs bar:4 13:5 8:3 6:3")
    assert analyse_cube(closed_out).too_good
    jacoby = analyse_cube(closed_out, Stakes(jacoby=True))
    assert (jacoby.should_double, jacoby.should_take, jacoby.too_good) == (True, False, False)


def test_a_double_from_behind_is_beavered():
    behind = Position.parse("backgammon 6:2 vs 1")
    plain, beavered = analyse_cube(behind), analyse_cube(behind, Stakes(beavers=True))
    assert (plain.should_beaver, beavered.should_beaver) == (False, True)
    assert beavered.double_take == pytest.approx(2 * plain.double_take)


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_owning_the_cube_is_worth_something(rules):
    mine, middle, theirs = (
        nardy.evaluate(Position.start(rules), depth=2, stakes=stakes).equity
        for stakes in (Stakes(cube=2, owner="mine"), Stakes(), Stakes(cube=2, owner="theirs"))
    )
    assert mine > middle > theirs
    big = Stakes(cube=1024, owner="mine")
    assert nardy.evaluate(Position.start(rules), depth=2, stakes=big).equity == mine


def test_a_move_is_worth_the_negative_of_its_result():
    stakes = Stakes(cube=2, owner="mine", match_length=9, score=(2, 6))
    for position, dice in played(BACKGAMMON)[5:45:10]:
        best = nardy.analyse(position, dice, depth=1, stakes=stakes)[0]
        reply = nardy.evaluate(position.play(best.move), depth=1, stakes=stakes.swapped())
        assert best.equity == pytest.approx(-reply.equity)
        assert best.match_win == pytest.approx(1 - reply.match_win)


def test_a_score_too_far_away_is_refused():
    with pytest.raises(nardy.InvalidArgumentError, match="at most 99 points"):
        nardy.evaluate(SLIM, stakes=Stakes(match_length=101))
