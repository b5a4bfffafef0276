"""A game as it is written on paper."""

import pytest

from nardy import BACKGAMMON, LONG, Match, ParseError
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


@pytest.mark.parametrize(
    ("result", "score"),
    [
        ("Белые проиграли, марс", (0, 2)),
        ("White lost", (0, 1)),
        ("Black wins, no gammon", (0, 1)),
        ("Победа белых без марса", (1, 0)),
        ("Выиграли чёрные\nмарс", (0, 2)),
        ("White wins, black resigns", (1, 0)),
        ("Белые сдались, марс\nПобеда чёрных", (0, 2)),
    ],
)
def test_the_ways_to_state_a_result(tmp_path, result, score):
    match = read(tmp_path, f"1. 6-1 24-17 | 5-3 24-16\n{result}")
    assert (match.score, match.warnings) == (score, ())


@pytest.mark.parametrize("result", ["марс", "марс белым", "Ann wins"])
def test_a_result_with_no_winner_is_a_warning(tmp_path, result):
    match = read(tmp_path, f"1. 6-1 24-17 | 5-3 24-16\n{result}")
    assert match.score == (0, 0)
    assert "the result on line 2" in match.warnings[0]


def test_a_result_that_the_board_overrules_is_a_warning(tmp_path):
    match = read(tmp_path, "1. 6-1 24-17 | 5-3 24-16\n2. double drop\nBlack wins")
    assert match.score == (1, 0)
    assert "the other player" in match.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "Game 3\n1. 6-1 24-17\n2. 5-3 24-16",
        "1. 6-1, 24-17\n2. 5-3, 24-16",
        "1. 6/1 24-17 | 5/3 24-16",
        "1. 6x1 24-17\n2. 5\xd73 24-16",
    ],
)
def test_the_ways_to_begin(tmp_path, text):
    match = read(tmp_path, text)
    assert ([turn.dice for turn in match.games[0].turns], match.warnings) == ([(6, 1), (5, 3)], ())


@pytest.mark.parametrize("between", ["2. 5-3 24-16", "White wins"])
def test_a_second_game_is_not_taken_for_more_of_the_first(tmp_path, between):
    with pytest.raises(ParseError, match="line 3: another game"):
        read(tmp_path, f"1. 6-1 24-17\n{between}\n1. 2-1 24-21\n2. 4-1 24-19\nBlack wins")


@pytest.mark.parametrize(
    "head",
    [
        "Ann Lee - Bob, 12.11.2026",
        "Club night - Final\n12 ноября 2026\nAnn Lee \u2014 Bob",
        "Nov 12, 2026: Ann Lee vs. Bob (final)",
        "Чёрные: Bob\nБелые: Ann Lee\n2026-11-12",
        "White: Ann Lee, Black: Bob, 12.11.2026",
        '[Player 1 "Ann Lee"]\n[Player 2 "Bob"]\n[EventDate "2026.11.12"]',
    ],
)
def test_the_head_names_the_players_and_the_day(tmp_path, head):
    match = read(tmp_path, f"{head}\n1. 6-1 24-17 | 5-3 24-16\nBob wins")
    assert (match.players, match.score, match.warnings) == (("Ann Lee", "Bob"), (0, 1), ())
    assert match.tags["EventDate"] == "2026.11.12"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("01/02/2024", "01/02/2024"), ("13/02/2024", "2024.02.13"), ("2/13/2024", "2024.02.13")],
)
def test_a_date_is_not_guessed(tmp_path, typed, kept):
    assert read(tmp_path, f"{typed}\n1. 6-1 24-17").tags["EventDate"] == kept


@pytest.mark.parametrize("form", ["from zero", "log"])
def test_a_whole_game_as_sites_number_it(tmp_path, form):
    (game,) = play_match(Match(cube_limit=1, seed=1), [careless(1)] * 2, games=1).games
    lines = []
    for index, turn in enumerate(game.turns):
        (high, low), shift = turn.dice, 12 * (index % 2)
        if form == "log":
            seen = [
                [(at + shift - 1) % 24 + 1 if at else "снято" for at in step]
                for step in turn.move.steps
            ]
            events = [f"бросок {high}:{low}", *(f"{a} -> {b} · кубик 1" for a, b in seen)]
            lines += [f"#{index} {('белые', 'тёмные')[index % 2]}: {event}" for event in events]
        else:
            seen = [
                [(24 - at + shift) % 24 if at else "off" for at in step] for step in turn.move.steps
            ]
            lines.append(f"{index + 1}) ({high}{low}) " + " ".join(f"{a}/{b}" for a, b in seen))
    again = read(tmp_path, "\n".join(lines))
    assert [turn.after for turn in again.games[0].turns] == [turn.after for turn in game.turns]
    assert (again.warnings, again.games[0].points) == ((), game.points)


def test_a_title_is_not_taken_for_the_names_of_a_gam_file(tmp_path):
    match = read(tmp_path, "Партия 1\n1) 61: 24/17   53: 24/16\nЧёрные выиграли, марс")
    assert (match.score, match.cube_limit, match.warnings) == ((0, 2), 1, ())
