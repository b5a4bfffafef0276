"""A slip in a record costs the rest of its game at most, and never the match."""

import json
import re

import pytest

import nardy
from nardy import LONG, read_match, review
from recorded import gnubg, page_data, random_match, read, story

RECORD = """\
 5 point match

 Game 1
 Ann : 0                        Bob : 0
  1) 31: 8/5 6/5                 42: 8/4 6/4
{}
  3)  Doubles => 2                Takes
  4) 21: 13/10                   43: 13/6
      Wins 4 points

 Game 2
 Ann : 4                        Bob : 0
  1) 61: 13/7 8/7
      Wins 1 point and the match
"""
SLIPS = {  # The row, the cause, the rule that a kept play breaks, and the actions left out.
    "empty point": ("2) 65: 20/9  21: 13/10", "65: 20/9 cannot be played", "no_checker", 5),
    "closed point": ("2) 53: 24/19 8/5  21: 13/10", "53: 24/19 8/5 cannot", "closed_point", 5),
    "unrecorded": ("2) 65: ???  21: 13/10", "the play is not recorded", None, 6),
    "missing turn": ("2)" + " " * 30 + "21: 13/10", "a turn of 'Ann' is missing", None, 5),
    "stray take": ("2) Takes  21: 13/10", "there is no double to take", None, 6),
    "set up": ("; Set Pos=-a----A-------------------/0\n2)", "another position is set up", None, 4),
}


def record(slip):
    return RECORD.format(SLIPS[slip][0])


@pytest.mark.parametrize("slip", SLIPS)
def test_the_game_keeps_its_beginning_and_its_result(slip, tmp_path):
    _, cause, rule, left_out = SLIPS[slip]
    match = read(tmp_path, record(slip))
    broken, whole = match.games
    assert (broken.ending, broken.winner, broken.points) == ("broken_off", 0, 4)
    assert [turn.illegal for turn in broken.turns] == [None, None, *filter(None, [rule])]
    assert (broken.turns[-1].after is None) == bool(rule)
    assert (len(whole.turns), match.score) == (1, (5, 0))
    (warning,) = match.warnings
    assert re.match(f"line 6: {cause}.*; game 1 breaks off here, and {left_out} more", warning)


@pytest.mark.parametrize("name", ["again.mat", "again.json"])
@pytest.mark.parametrize("slip", SLIPS)
def test_it_is_still_broken_off_when_written_and_read_again(slip, name, tmp_path):
    match = read(tmp_path, record(slip))
    match.write(tmp_path / name)
    again = read_match(tmp_path / name)
    assert story(again) == story(match)
    assert "breaks off" in again.warnings[0]


def test_gnubg_imports_what_is_left(tmp_path):
    read(tmp_path, record("empty point")).write(tmp_path / "ours.mat")
    shown = gnubg(tmp_path, "import mat ours.mat", "show score")
    assert not re.search(r"(?i)warning|invalid|illegal|unrecogni|error", shown)
    assert re.search(r"The score \(.* 5, .* 0 \(", shown)


def test_the_last_game_may_be_worth_a_cube_that_was_turned_after_the_slip(tmp_path):
    text = record("empty point").partition(" Game 2")[0].replace("5 point", "0 point")
    assert read(tmp_path, text).score == (4, 0)
    assert read(tmp_path, text.replace("Wins 4", "Wins 4016")).score == (2, 0)


def test_a_game_without_a_result_cannot_be_played_on(tmp_path):
    match = read(tmp_path, record("unrecorded").partition("      Wins")[0])
    (game,) = match.games
    assert (game.ending, game.winner, game.may_double) == ("broken_off", None, False)
    with pytest.raises(nardy.NardyError, match="over"):
        game.roll()
    assert match.new_game().score == (0, 0)


def test_a_slip_in_the_first_play_is_not_taken_for_another_numbering(tmp_path):
    match = read(tmp_path, RECORD.format("").replace("42: 8/4 6/4", "42: 12/6"))
    assert match.games[0].turns[-1].notation == "12/6"


@pytest.mark.parametrize("rules", [LONG, nardy.BACKGAMMON])
def test_a_slip_does_not_hide_which_game_it_is(rules, tmp_path):
    match = random_match(3, 0, games=2, rules=rules)
    text = re.sub(r"(?m)^;.*\n", "", match.to_mat())
    again = read(tmp_path, re.sub(r"(  3\) ..: )\S*", r"\g<1>2/1", text, count=1))
    assert (again.position, again.games[0].ending) == (match.position, "broken_off")
    assert again.games[1].history == match.games[1].history


def test_the_review_says_what_it_could_not_judge(tmp_path):
    result = review(read(tmp_path, record("empty point")), depth=0)
    slip = result.games[0].decisions[-1]
    assert (slip.played.name, slip.illegal, slip.counted) == ("20/9", "no_checker", False)
    assert "2 games (1 judged only in part)" in str(result)
    assert page_data(result.to_html())["review"]["games"][0]["ending"] == "broken_off"


@pytest.mark.parametrize("command", ["convert {0} -o {0}", "play --resume {0}"])
def test_the_only_whole_copy_is_not_replaced(command, cli, tmp_path):
    path, text = tmp_path / "match.mat", record("empty point").replace("5 point", "9 point")
    path.write_text(text)
    done = cli(*(word.format(path) for word in command.split()))
    assert (done.returncode, path.read_text()) == (2, text)
    assert "name a new file" in done.stderr


def test_a_move_in_json_is_as_short_as_a_line(tmp_path):
    data = random_match(1, 1).to_dict()
    data["games"][0]["turns"][0]["move"] = "24/23 23/24 " * 100
    with pytest.raises(nardy.ParseError, match="game 1, turn 1: move must be a string of at most"):
        read(tmp_path, json.dumps(data))
