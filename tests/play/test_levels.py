"""The five levels of opponent, and the board from fixed seats."""

import pytest

import nardy
from nardy import BACKGAMMON, LONG, Game, InvalidArgumentError, Player, Position, View


@pytest.mark.parametrize("level", [2, 3, 4])
def test_each_level_beats_the_one_below(level):
    assert nardy.duel(Player(level=level), Player(level=level - 1), games=160).interval[0] > 0


def test_a_beginner_is_far_better_than_chance():
    assert nardy.duel(Player(level=1), Player(policy="random"), games=40).points > 1


def test_a_seed_repeats_a_levels_errors(cli, tmp_path):
    for name in ("a.mat", "b.mat"):
        cli("duel", "level:1", "level:2", "--match-length", 1, "--save", tmp_path / name)
    assert (tmp_path / "a.mat").read_text() == (tmp_path / "b.mat").read_text()


def test_a_checkpoint_tells_levels_apart(tmp_path):
    options = {"games": 2, "checkpoint": tmp_path / "kept"}
    nardy.duel(Player(level=1), Player(), **options)
    with pytest.raises(nardy.CheckpointError):
        nardy.duel(Player(level=2), Player(), **options)


@pytest.mark.parametrize(
    "options", [{"level": 0}, {"level": 6}, {"level": 2, "depth": 1}, {"level": 1, "weights": "v1"}]
)
def test_a_level_stands_alone(options):
    with pytest.raises(InvalidArgumentError, match="level"):
        Player(**options)


@pytest.mark.parametrize(
    ("rules", "play", "steps"),
    [(LONG, "24/13", ((12, 6), (6, 1))), (BACKGAMMON, "24/13", ((1, 7), (7, 12)))],
)
def test_a_view_does_not_flip(rules, play, steps):
    game = Game(rules, opening="reroll")
    game.start(player=1)
    before = game.view
    assert before.points == View.of(Position.start(rules)).points
    game.roll((6, 5))
    game.play(play)
    assert (game.view.on_roll, game.last_steps) == (0, steps)
    changes = {
        at: new - old
        for at, (old, new) in enumerate(zip(before.points, game.view.points, strict=True), 1)
        if old != new
    }
    assert changes == {steps[0][0]: 1, steps[1][1]: -1}
