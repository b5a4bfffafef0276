"""One small record for each thing that a format can say in a way that is easy to misread."""

import io
import re

import pytest

import needs
from nardy import BACKGAMMON, LONG, CubeAction, ParseError, Position, read_match
from recorded import random_match, read

needs.module("gvformat")
needs.module("sgfmill")

RECORDS = needs.CASES / "records"
START = Position.start(BACKGAMMON)


def record(name, **options):
    match = read_match(RECORDS / name, **options)
    return match, match.games[0]


def cube_actions(game):
    return [(each.action, each.value) for each in game.history if isinstance(each, CubeAction)]


@pytest.mark.parametrize(
    ("name", "turns", "players"),
    [
        ("dance_unanalysed.bgf", 6, ("A", "B")),
        ("plain_json.bgf", 2, ("A", "B")),
        ("empty_first_turn.sgf", 3, ("Alpha", "Beta")),
        ("hyper_without_ru.sgf", 3, ("Alpha", "Beta")),
        ("hedgehog.ogxm", 2, ("Alpha", "Beta")),
        ("paper_off_word.txt", 85, ("Alpha", "Beta")),
        ("paper_ascii_arrow.txt", 4, ("White", "Black")),
        ("paper_with_tags.mat", 4, ("Alpha", "Beta")),
        ("long_points_from_zero.mat", 4, ("Alpha", "Beta")),
        ("long_step_log.txt", 2, ("Alpha", "Beta")),
    ],
)
def test_every_turn_is_read_and_legal(name, turns, players):
    match, game = record(name)
    assert [turn.illegal for turn in game.turns] == [None] * turns
    assert (len(match.games), match.players, match.warnings) == (1, players, ())


def test_what_those_records_hold():
    assert record("empty_first_turn.sgf")[1].turns[0].player == 1
    assert record("hyper_without_ru.sgf")[0].position == Position.parse("hypergammon")
    assert record("paper_off_word.txt")[0].tags["EventDate"] == "2026.11.12"
    left = Position.parse("24:13 20 11 vs 24:13 19 18", LONG)
    assert record("long_points_from_zero.mat")[1].position == left
    assert [turn.notation for turn in record("long_step_log.txt")[1].turns] == ["24/13", "24/20"]


def test_the_cube_of_a_bgblitz_match_that_was_not_analysed():
    match, game = record("cube_unanalysed.bgf")
    assert cube_actions(game) == [("double", 2), ("take", 2), ("double", 4), ("drop", 4)]
    assert (match.score, game.ending, match.warnings) == ((0, 2), "drop", ())


def test_a_raccoon():
    match, game = record("raccoon.xg")
    assert cube_actions(game) == [("double", 2), ("beaver", 4), ("beaver", 8), ("take", 8)]
    assert (game.turns[-1].stakes.cube, match.warnings) == (8, ())


@pytest.mark.parametrize(
    ("name", "owner"), [("set_up.bgf", 0), ("set_up_cube.xg", 0), ("set_up_cube.sgf", 1)]
)
def test_a_game_that_is_set_up(name, owner):
    match, game = record(name)
    first = game.turns[0]
    assert (first.player, first.stakes.cube, first.stakes.owner) == (owner, 2, "mine")
    assert first.position.mine[18 if owner else 21] == 1
    assert (match.position, match.warnings) == (START, ())


@pytest.mark.parametrize("suffix", ["xg", "sgf"])
def test_the_next_game_starts_as_usual(suffix):
    match, first = record(f"set_up_then_normal.{suffix}")
    assert first.turns[0].position != START == match.games[1].turns[0].position
    assert match.warnings == ()


def test_an_edit_in_mid_game_breaks_it_off():
    match, game = record("edited.xg")
    assert (len(game.turns), game.ending) == (2, "broken_off")
    assert "record 5: the board or the cube is set by hand" in match.warnings[0]


def test_gnubgs_illegal_plays_stand():
    match, game = record("illegal_play.sgf")
    assert [bool(turn.illegal) for turn in game.turns] == [0, 0, 1, 0, 0, 1, 0]
    assert (len(match.warnings), game.ending) == (2, None)


def test_every_member_of_a_gzip_file_is_read():
    match, _ = record("two_members.mat.gz")
    assert (len(match.games), match.score, match.warnings) == (2, (1, 1), ())


def test_another_encoding_must_be_named(cli):
    path = RECORDS / "windows_1250.mat"
    with pytest.raises(ParseError, match=r"windows_1250.mat: line 1: .*--encoding"):
        read_match(path)
    assert read_match(path, encoding="cp1250").players[0] == "Dvořák"
    assert "Dvořák : 0" in cli("convert", path, "--encoding", "cp1250").stdout
    assert "Dvořák" in cli("review", path, "--encoding", "cp1250", "--depth", 0).stdout


@pytest.mark.parametrize(
    ("head", "options", "known"),
    [
        ("", {}, False),
        ('; [Site "Our club"]', {}, False),
        ('; [Site "Backgammon Studio"]', {}, True),
        ('; [CubeLimit "1024"]', {}, True),
        ('; [Jacoby "Off"]', {}, True),
        ("", {"cube": True}, True),
        ("", {"jacoby": True}, True),
    ],
)
def test_what_shows_a_cube(tmp_path, head, options, known):
    text = head + (RECORDS / "no_cube.mat").read_text()
    assert read(tmp_path, text, **options).cube_known == known


def test_a_result_that_has_lost_its_column_is_not_believed_in_silence(tmp_path):
    text = re.sub(" +", " ", (RECORDS / "windows_1250.mat").read_text("cp1250"))
    assert "its winner is a guess" in read(tmp_path, text).warnings[0]


@pytest.fixture
def resume(cli, monkeypatch):
    def run(path, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO("auto\n" * 2))
        done = cli("play", "--resume", path, "--depth", 0, *options)
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.mark.parametrize(
    ("name", "kept_as"),
    [
        ("analysed_unfinished.sgf", "analysed_unfinished-2.sgf"),
        ("commented.mat", "commented-2.mat"),
        ("dance_unanalysed.bgf", "dance_unanalysed-2.mat"),
        ("paper_ascii_arrow.txt", "paper_ascii_arrow-2.txt"),
    ],
)
def test_resuming_loses_neither_the_file_nor_the_new_plays(resume, tmp_path, name, kept_as):
    (path := tmp_path / name).write_bytes(original := (RECORDS / name).read_bytes())
    assert kept_as in resume(path).stderr
    assert path.read_bytes() == original
    before, after = (read_match(each).games[0].history for each in (path, tmp_path / kept_as))
    assert [type(each) for each in after[: len(before)]] == [*map(type, before)]
    assert len(after) > len(before)

    kept = (tmp_path / kept_as).read_bytes()
    assert kept_as.replace("-2", "-3") in resume(path).stderr
    assert (tmp_path / kept_as).read_bytes() == kept
    assert resume(tmp_path / kept_as).stderr == ""


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("a.json", "{", '{"note": "mine",'),
        ("a.mat", " Game", "; mine\n Game"),
        ("a.sgf", "FF", "C[mine]FF"),
    ],
)
def test_only_a_file_that_nardy_would_write_is_resumed_in_place(resume, tmp_path, name, old, new):
    random_match(1, 25, games=1).write(path := tmp_path / name)
    resume(path)
    assert len(read_match(path).games) > 1
    path.write_text(annotated := path.read_text().replace(old, new, 1))
    resume(path)
    assert path.read_text() == annotated
