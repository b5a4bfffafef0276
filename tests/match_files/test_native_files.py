"""The files of eXtreme Gammon, GNU Backgammon and BGBlitz."""

import gzip
import sys
import zlib
from functools import partial

import pytest

import native_files
import needs
from nardy import (
    BACKGAMMON,
    LONG,
    InvalidArgumentError,
    Match,
    ParseError,
    Position,
    Situation,
    read_match,
)
from nardy._play.autoplay import play_match
from nardy._rules.stakes import MAX_POINTS
from recorded import careless, gnubg, random_match, read

needs.module("gvformat")
needs.module("sgfmill")

XGID = "XGID=-b----E-C--AeD---bAdb---A-:1:-1:-1:{}:1:4:0:7:10"


def games(match):
    return [(g.score, g.crawford, g.history, g.dice, g.winner, g.points) for g in match.games]


@pytest.mark.parametrize("name", ["xg_native.xg", "gnubg_native.sgf"])
def test_real_native_files_give_the_games_of_their_export(name):
    native, export = (
        read_match(needs.shared("matches", each)) for each in (name, "xg_numeric.mat")
    )
    assert games(native) == games(export)
    assert (native.length, native.warnings) == (7, ())


WRITERS = {
    "xg": native_files.xg,
    "bgf": native_files.bgf,
    "analysed bgf": partial(native_files.bgf, analysed=True),
    "plain bgf": partial(native_files.bgf, as_smile=False),
}


def set_up_match(owner=1):
    """Game 2 has checkers on both bars and begins with a redouble. Games 1 and 3 are usual."""
    match, players = Match(25, rules=BACKGAMMON, seed=1), [careless(1), careless(2)]
    play_match(match, players, games=1)
    board = Position.parse("backgammon bar 21 13:5 8:3 6:5 vs bar:2 13:5 8:3 6:5")
    game = match.new_game(position=board, cube=2, owner=owner)
    game.start(player=owner)
    game.double()
    game.take()
    game.play(game.position.legal_moves(game.roll((3, 3)))[0])
    game.resign(0)
    return play_match(match, players, games=1)


@pytest.mark.parametrize("form", [*WRITERS, "sgf", "gnubg"])
@pytest.mark.parametrize("owner", [0, 1])
def test_each_game_has_its_own_first_board_and_cube(tmp_path, form, owner):
    match = set_up_match(owner)
    match.write(path := tmp_path / "a.sgf")
    if form == "gnubg":
        gnubg(tmp_path, "load match a.sgf", "save match b.sgf")
        path = tmp_path / "b.sgf"
    again = read(tmp_path, WRITERS[form](match)) if form in WRITERS else read_match(path)
    assert (games(again), again.position, again.warnings) == (games(match), match.position, ())
    assert [game.set_up for game in again.games] == [None, match.games[1].set_up, None]


@pytest.mark.parametrize("answers", ["drop", "take", "beaver drop", "beaver beaver drop"])
def test_xg_keeps_each_answer_to_a_double(tmp_path, answers):
    match = Match(rules=BACKGAMMON, beavers=True)
    game = match.new_game()
    game.roll((3, 1))
    game.play("8/5 6/5")
    for action in ("double", *answers.split()):
        getattr(game, action)()
    if not game.over:
        game.resign(0)
    assert read(tmp_path, native_files.xg(match)).games[0].points == game.points


def test_an_ogxm_file_that_its_library_wrote(tmp_path):
    match = random_match(2, cube_limit=64)  # The library's default.
    again = read(tmp_path, data := native_files.ogxm(match))
    assert ([g.history for g in again.games], again.winner, again.warnings) == (
        [g.history for g in match.games],
        match.winner,
        (),
    )
    with pytest.raises(ParseError, match="checksum"):
        read(tmp_path, data.replace(b"Ann", b"Amy"))


@pytest.mark.parametrize(
    "written", ["2024.08.11", "2024-8-11", "11.08.2024", "11 August 2024", "Aug 11, 2024"]
)
def test_gnubg_reads_the_date_of_our_sgf(tmp_path, written):
    random_match(1, 1, tags={"EventDate": written}).write(tmp_path / "ours.sgf")
    gnubg(tmp_path, "load match ours.sgf", "save match theirs.sgf")
    assert "DT[2024-08-11]" in (tmp_path / "theirs.sgf").read_text()
    assert read_match(tmp_path / "theirs.sgf").tags["EventDate"] == "2024.08.11"


@pytest.mark.parametrize("write", WRITERS.values(), ids=list(WRITERS))
@pytest.mark.parametrize("seed", range(3))
def test_a_binary_file_is_known_by_its_bytes(tmp_path, write, seed):
    match = random_match(seed)
    again = read(tmp_path, write(match))
    assert (games(again), again.players, again.warnings) == (games(match), match.players, ())


def test_the_library_reads_our_sample_of_bgblitz_as_we_do():
    match = random_match(1)
    theirs = needs.module("gvformat.bgf").convert_bgf(native_files.bgf(match, analysed=True))
    rolls = [
        [ply["d1"], ply["d2"]] for game in theirs["games"] for ply in game["plies"] if ply.get("d1")
    ]
    assert [sorted(roll) for roll in rolls] == [
        sorted(t.dice) for game in match.games for t in game.turns
    ]


@pytest.mark.parametrize("dice", ["52", "00"])
def test_an_xgp_is_a_position(cli, tmp_path, dice):
    (path := tmp_path / "a.xgp").write_bytes(native_files.xgp(Situation.parse(XGID.format(dice))))
    assert cli("convert", path, "--to", "xgid").stdout.strip() == XGID.format(dice)
    assert XGID.format(dice) in cli("cube", "--input", path, "--depth", 0).stdout
    assert "this is a position, not a match" in cli("review", path).stderr


@pytest.mark.parametrize(
    "options",
    [
        {"length": 7},
        {"length": 0, "games": 4, "jacoby": True, "beavers": True},
        {"length": 3, "position": Position.parse("nackgammon"), "players": ("A]", "Юля")},
        {"length": 3, "position": Position.parse("backgammon 20:5 9:5 6:5 vs 21:5 9:5 6:5")},
    ],
    ids=["match", "money", "nackgammon", "set up"],
)
def test_gnubg_loads_our_sgf_and_we_read_what_it_saves(tmp_path, options):
    match = random_match(5, **options)
    match.write(tmp_path / "ours.sgf")
    shown = gnubg(tmp_path, "load match ours.sgf", "show score", "save match theirs.sgf")
    assert "Ignoring" not in shown
    for name in ("ours.sgf", "theirs.sgf"):
        again = read_match(tmp_path / name)
        assert (again.players, again.score, again.warnings) == (match.players, match.score, ())
        assert [[t.after for t in g.turns] for g in again.games] == [
            [t.after for t in g.turns] for g in match.games
        ]


def test_a_match_without_the_cube_stays_so_through_gnubg(tmp_path):
    match = play_match(Match(3, rules=BACKGAMMON, cube_limit=1, seed=1), [careless(1), careless(2)])
    match.write(tmp_path / "ours.sgf")
    gnubg(tmp_path, "load match ours.sgf", "save match theirs.sgf")
    assert read_match(tmp_path / "theirs.sgf").cube_limit == 1


def test_gnubgs_export_of_one_game(tmp_path):
    match = random_match(2, 0, games=1)
    match.write(tmp_path / "ours.sgf")
    gnubg(tmp_path, "load match ours.sgf", "export game gam one.gam")
    again = read_match(tmp_path / "one.gam")
    assert (games(again), again.players) == (games(match), match.players)


@pytest.mark.parametrize(("rules", "name"), [(LONG, "a.sgf"), (BACKGAMMON, "a.xg")])
def test_a_name_is_not_filled_with_another_format(tmp_path, rules, name):
    with pytest.raises(InvalidArgumentError, match="cannot"):
        random_match(1, 1, rules=rules).write(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "head", [b"RGMH".ljust(8232, b"\0"), b'{"format":"BGF"}\n', b""], ids=["xg", "bgf", "gzip"]
)
def test_what_is_unpacked_has_the_usual_limit(tmp_path, head):
    with pytest.raises(ParseError, match="larger than 20 MB once unpacked"):
        read(tmp_path, head + (zlib if head else gzip).compress(bytes(21_000_000)))


def test_any_form_may_be_gzipped(tmp_path):
    match = random_match(1)
    assert games(read(tmp_path, gzip.compress(match.to_mat().encode()))) == games(match)


def test_without_the_extra_the_error_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gvformat.xg", None)
    with pytest.raises(ParseError, match=r"pip install 'nardy\[formats\]'"):
        read(tmp_path, native_files.xg(random_match(1, 1)))


@pytest.mark.parametrize("field", ["matchlen", "finalRed"])
def test_a_vast_number_from_bgblitz_is_damage(tmp_path, monkeypatch, field):
    monkeypatch.setattr("gvformat.bgf.decode_smile", lambda _: {"games": [{}], field: 10**5000})
    with pytest.raises(ParseError, match="damaged"):
        read(tmp_path, native_files.bgf(random_match(1, 1)))


def test_a_pasted_position_is_sent_to_analyse(tmp_path):
    with pytest.raises(ParseError, match="analyse --input"):
        read(tmp_path, "GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n  Match ID   : MIEFAAAAAAAA")


def test_an_sgf_may_have_text_around_it(tmp_path):
    (match := random_match(1, rules=BACKGAMMON)).write(path := tmp_path / "a.sgf")
    assert games(read(tmp_path, f"From Bob:\n```\n{path.read_text()}```\n")) == games(match)


def test_a_saved_position_is_not_an_empty_match(tmp_path):
    with pytest.raises(ParseError, match="a position, not a match"):
        read(tmp_path, "(;FF[4]GM[6];AE[a:y]AW[a]AB[x];PL[W]DI[31])")


def test_a_gam_file_may_have_a_title(tmp_path):
    match = read(tmp_path, "From Bob\n Ann       Bob\n  1) 31: 8/5 6/5      62: 24/18 13/11")
    assert (match.players, match.cube_limit, match.rules) == (("Ann", "Bob"), None, BACKGAMMON)


@pytest.mark.parametrize("name", ["a.mat", "a.sgf", "a.json"])
def test_the_longest_match_reads_back(tmp_path, name):
    match = Match(MAX_POINTS, rules=BACKGAMMON)
    match.new_game()
    match.write(tmp_path / name)
    assert read_match(tmp_path / name).length == MAX_POINTS
