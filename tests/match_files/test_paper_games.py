"""A game as it is written on paper."""

import pytest

from nardy import BACKGAMMON, LONG, Match
from nardy._play.autoplay import play_match
from recorded import careless, read


def written(game, *, per_row, gap, off):
    turns = [
        " ".join(["{}-{}".format(*turn.dice), *(f"{a}-{b or off}" for a, b in turn.move.steps)])
        for turn in game.turns
    ]
    rows = (gap.join(turns[at : at + per_row]) for at in range(0, len(turns), per_row))
    return "".join(f"{number}. {row}\n" for number, row in enumerate(rows, start=1))


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
@pytest.mark.parametrize(
    ("per_row", "gap", "off"), [(1, "", "off"), (2, "\t", "выброс"), (2, "    ", "0")]
)
@pytest.mark.parametrize("seed", range(4))
def test_a_whole_game(tmp_path, rules, per_row, gap, off, seed):
    match = Match(rules=rules, cube_limit=1, seed=seed)
    (game,) = play_match(match, [careless(seed)] * 2, games=1).games
    again = read(tmp_path, written(game, per_row=per_row, gap=gap, off=off))
    assert [turn.after for turn in again.games[0].turns] == [turn.after for turn in game.turns]
    assert (again.length, again.cube_limit, again.warnings, again.games[0].points) == (
        0,
        1,
        (),
        game.points,
    )


@pytest.mark.parametrize(
    ("text", "turns", "score", "cube_limit"),
    [
        ("1. 6-1 24-18 18-17 5-3 24-19 19-16\n2. 2-1 24-22 17-16", 3, (0, 0), 1),
        (
            "Партия 3\n1) 6:1 24\u201318, 18\u201317\n2) 5:3 24-16\nЧёрные выиграли, марс",
            2,
            (0, 2),
            1,
        ),
        ("1. 61 24/17 | 53 24/16\n2. double take\n3. 2-1 24-21\nBlack resigns", 3, (2, 0), None),
        ("1. 6-6 24-18(2)   5-3 12-7 7-4\n2. даве пас", 2, (1, 0), None),
    ],
)
def test_the_ways_to_write_it(tmp_path, text, turns, score, cube_limit):
    match = read(tmp_path, text)
    assert (len(match.games[0].turns), match.score, match.cube_limit) == (turns, score, cube_limit)
    assert (match.rules, match.warnings) == (LONG, ())


def test_what_cannot_be_read_breaks_the_game_off(tmp_path):
    match = read(tmp_path, "1. 6-1 24-17\n2. 5-3 24-16\n3. 2-1 24-21\n5. 4-1 24-19")
    assert len(match.games[0].turns) == 3
    assert "line 4: row 5 follows row 3" in match.warnings[0]
