"""What a record was played for, and the small faults of real files."""

import json

import pytest

import needs
from nardy import BACKGAMMON, Match, Position, Situation, Stakes, read_match, review
from nardy._play.autoplay import play_match
from recorded import careless, random_match, read

RECORDS = needs.CASES / "records"


def test_a_money_game_of_galaxy():
    match = read_match(RECORDS / "galaxy_money.txt")
    assert (match.length, match.jacoby) == (0, True)
    assert "money play with the Jacoby rule" in match.warnings[0]
    result = review(match)
    assert [each.loss for each in result.decisions if each.played.name == "double"] == [0]
    assert "money play, with the cube, Jacoby rule" in result.summary()
    assert read_match(RECORDS / "galaxy_money.txt", length=16).length == 16


@pytest.mark.parametrize("name", ["x.mat", "x.json", "x.sgf"])
def test_converting_keeps_a_gap_in_the_games(cli, tmp_path, name):
    needs.module("sgfmill")
    cli("convert", RECORDS / "gap_in_games.mat", "-o", tmp_path / name)
    again = read_match(tmp_path / name)
    assert (again.game_numbers, [game.points for game in again.games]) == ((1, 4), [1, 1])


def test_an_overruled_result_is_a_warning(cli):
    run = cli("convert", RECORDS / "result_against_score.mat", "--json")
    assert json.loads(run.stdout)["games"][0]["points"] == 2
    assert "its result line says 1" in run.stderr


@pytest.mark.parametrize(
    ("name", "ending"), [("name_in_first_row", "drop"), ("dice_left_out", "broken_off")]
)
def test_a_bad_cell_costs_one_game_at_most(name, ending):
    match = read_match(RECORDS / f"{name}.mat")
    assert ([game.ending for game in match.games], match.score) == (["drop", ending], (1, 1))
    assert len(match.warnings) == 1


def rows(cli, path):
    run = cli("analyse", "--input", path, "--depth", 0, "--json")
    assert (run.returncode, run.stderr) == (0, "")
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_gnubgs_two_lines_are_one_position(cli):
    (row,) = rows(cli, RECORDS / "gnubg_paste.txt")
    assert (Position.parse(row["position"]), row["moves"][0]["move"]) == (
        Position.start(BACKGAMMON),
        "8/5 6/5",
    )


def test_gnubgs_whole_export_is_one_position(cli, tmp_path):
    from recorded import gnubg

    gnubg(
        tmp_path,
        "set player 0 human",
        "new game",
        "set dice 3 1",
        "hint",
        "export position text a.txt",
    )
    assert [row["moves"][0]["move"] for row in rows(cli, tmp_path / "a.txt")] == ["8/5 6/5"]


def test_stakes_as_spreadsheets_write_them(cli):
    first, second = rows(cli, RECORDS / "stakes_forms.jsonl")
    assert first["stakes"] == second["stakes"] == "cube=2 owner=mine"


@pytest.mark.parametrize(
    ("text", "dice", "stakes", "doubled"),
    [
        ("Position-ID: 4HPwATDgc/ABMA  Match-ID: MIEFAAAAAAAA", (3, 1), Stakes(jacoby=True), False),
        ("11jjjjjhhhccccc:ooddddd88866666:N0N", None, Stakes(), False),
        (
            "OGID=11ccccchhhjjjjj:66666888dddddoo:W1N:52:W:R:3:1:7",
            (5, 2),
            Stakes(cube=2, owner="theirs", match_length=7, score=(1, 3)),
            False,
        ),
        ("4HPwATDgc/ABMA:QRkAAAAAAAAA", None, Stakes(jacoby=True, beavers=True), True),
    ],
    ids=["BGBlitz", "OGID", "OGID in full", "a pending beaver"],
)
def test_ids_as_they_are_pasted(text, dice, stakes, doubled):
    read = Situation.parse(text)
    assert (read.position, read.dice, read.stakes, read.doubled) == (
        Position.start(BACKGAMMON),
        dice,
        stakes,
        doubled,
    )


def test_an_ogid_means_what_its_library_means():
    ogid = needs.module("gvformat.ogid")
    text = "01ccccchhhjjjjk:66666788ddddnop:B1N:63:{}:R:0:2:5:9"
    for acted in "WB":
        board, ours = ogid.parse_ogid(text.format(acted)).board, Position.parse(text.format(acted))
        assert ours.mine == {point: n for point, n in enumerate(board) if point and n > 0}


def test_a_score_may_be_the_points_needed(cli):
    stakes = json.loads(cli("cube", "start", "--score", "3a-5a", "--depth", 0, "--json").stdout)[
        "stakes"
    ]
    assert (stakes["match_length"], stakes["score"]) == (5, [2, 0])


def test_an_id_of_long_nardy_is_not_judged_as_backgammon(cli):
    bare = Position.start().id
    refused = cli("cube", bare, "--depth", 0)
    assert (refused.returncode, refused.stdout, "give --game" in refused.stderr) == (2, "", True)
    for game in ("long", "backgammon"):
        for line in ((bare, "--game", game), (f"{game} {bare}",)):
            assert cli("convert", *line, "--to", "text").stdout == f"{game} 24:15 vs 24:15\n"


def test_a_match_without_the_cube_is_judged_without_one(cli, tmp_path):
    match = play_match(Match(5, rules=BACKGAMMON, cube_limit=1, seed=3), [careless(1), careless(2)])
    assert read(tmp_path, match.to_mat()).cube_limit == 1
    # As GNU Backgammon exports it.
    (path := tmp_path / "bare.mat").write_text(match.to_mat().replace('; [CubeLimit "1"]\n', ""))
    assert "give --no-cube" in cli("review", path, "--depth", 0).stderr
    result = review(read_match(path, cube=False), depth=0)
    assert result == review(read(tmp_path, match.to_mat()), depth=0)
    assert {(each.kind, each.stakes.has_cube) for each in result.decisions} == {("play", False)}
    assert cli("review", path, "--depth", 0, "--no-cube").stdout.strip() == result.summary()


def test_a_double_disproves_that_there_was_no_cube():
    match = read_match(RECORDS / "gap_in_games.mat", cube=False)
    assert match.cube_limit is None
    assert "disproves that there is no cube" in match.warnings[0]


def test_options_replace_what_the_file_says(cli, tmp_path):
    random_match(1, 3).write(path := tmp_path / "a.mat")
    data = json.loads(
        cli("convert", path, "--money", "--jacoby", "--opening", "reroll", "--json").stdout
    )
    assert (data["length"], data["jacoby"], data["opening"]) == (0, True, "reroll")


def test_the_name_of_the_output_chooses_its_form(cli, tmp_path):
    needs.module("resvg_py")
    for name, start in (("a.svg", b"<svg"), ("a.png", b"\x89PNG")):
        assert cli("convert", "start", "-o", tmp_path / name).returncode == 0
        assert (tmp_path / name).read_bytes().startswith(start)
    assert (
        "writes no .docx"
        in cli("convert", RECORDS / "gap_in_games.mat", "-o", tmp_path / "a.docx").stderr
    )
    assert not (tmp_path / "a.docx").exists()


def test_json_may_be_larger_than_a_mat_file(tmp_path):
    match = random_match(1, 1)
    assert (
        read(tmp_path, json.dumps(match.to_dict(), indent=2) + " " * 21_000_000).score
        == match.score
    )
