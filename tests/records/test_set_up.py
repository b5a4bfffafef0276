"""A game's own first board and cube, and a record that does not show a cube."""

import pytest

from nardy import BACKGAMMON, InvalidArgumentError, Match, Position, read_match

BOARD = Position.parse("backgammon 24 21 13:5 8:3 6:5 vs 24:2 13:5 8:3 6:5")


def set_up_match():
    match = Match(7, rules=BACKGAMMON)
    game = match.new_game(position=BOARD, cube=2, owner=1)
    game.start(player=1)
    game.double()
    game.take()
    game.roll((3, 3))
    game.play("24/21 13/10(3)")
    game.resign(0)
    match.new_game().roll((3, 1))
    return match


def test_a_set_up_holds_for_its_game_alone():
    first, second = set_up_match().games
    assert (first.set_up, first.turns[0].position, first.points) == ((BOARD, 2, 1), BOARD, 4)
    assert (second.set_up, second.position) == (None, Position.start(BACKGAMMON))


def test_a_set_up_is_of_the_matchs_game():
    with pytest.raises(InvalidArgumentError, match="the position is for"):
        Match(7).new_game(position=BOARD)


@pytest.mark.parametrize("suffix", ["mat", "json"])
def test_files_keep_a_set_up(tmp_path, suffix):
    match = set_up_match()
    match.write(path := tmp_path / f"a.{suffix}")
    assert read_match(path).to_dict() == match.to_dict()
    assert (match.to_dict()["version"], Match(7).to_dict()["version"]) == (2, 1)


@pytest.mark.parametrize("suffix", ["mat", "json"])
@pytest.mark.parametrize("length", [0, 5])
def test_files_keep_that_no_cube_is_shown(tmp_path, suffix, length):
    match = Match(length, rules=BACKGAMMON, cube_known=False)
    game = match.new_game()
    game.roll((3, 1))
    game.play("8/5 6/5")
    match.write(path := tmp_path / f"a.{suffix}")
    assert (read_match(path).cube_known, read_match(path, cube=True).cube_known) == (False, True)
    game.double()
    assert match.cube_known
