"""Matches that nardy writes come back the same, here and in gnubg."""

import json
import re

import pytest

import nardy
from nardy import BACKGAMMON, LONG, Match, Position, Rules, read_match
from nardy._cli import run
from recorded import gnubg, random_match, read, story


def eventful():
    """Illegal plays in both columns, a resignation after the roll, and an unfinished game."""
    match = Match(7, rules=BACKGAMMON, players=("", "Dr: Who, 1500"), tags={"Event": "Cup"})
    game = match.new_game()
    for dice, play in (((6, 1), "24/16"), ((3, 1), "13/9*/8"), ((4, 2), "bar/20"), ((6, 5), "")):
        game.roll(dice)
        game.play(play, accept_illegal=True)
    game.roll((2, 1))
    game.resign(0, level=2)
    game = match.new_game()
    game.roll((1, 2))
    game.play("13/10")
    game.double()
    return match


def drops(length, *answers):
    """Each player in turn loses a game by the same cube actions."""
    match = Match(length, rules=BACKGAMMON, beavers=not length)
    for dice in ((3, 1), (1, 3), (3, 1)):
        game = match.new_game()
        game.roll(dice)
        game.play("8/5 6/5")
        for action in ("double", *answers):
            getattr(game, action)()
    return match


BACKGAMMON_MATCHES = {
    "drops": lambda: drops(7, "drop"),
    "dropped beavers": lambda: drops(0, "beaver", "drop"),
    "dropped raccoons": lambda: drops(0, "beaver", "beaver", "drop"),
    "match": lambda: random_match(1, 7),
    "beavers": lambda: random_match(2, 0, games=8, beavers=True, jacoby=True),
    "eventful": eventful,
}
MATCHES = {
    **BACKGAMMON_MATCHES,
    "no crawford": lambda: random_match(3, 3, crawford=False, opening="reroll"),
    "hypergammon": lambda: random_match(4, rules=Rules("backgammon", checkers=3)),
    "long": lambda: random_match(5, rules=LONG),
    "options": lambda: random_match(6, rules=Rules(checkers=9, block="home"), opening="both_dice"),
    "set up": lambda: random_match(7, rules=None, position=Position.parse("9 8 vs 7:3")),
    "empty": lambda: Match(3),
}


@pytest.mark.parametrize("suffix", [".mat", ".json"])
@pytest.mark.parametrize("kind", MATCHES)
def test_a_written_match_reads_back(kind, suffix, tmp_path):
    match, path = MATCHES[kind](), tmp_path / f"match{suffix}"
    match.write(path)
    assert story(read_match(path)) == story(match)


@pytest.mark.parametrize("kind", BACKGAMMON_MATCHES)
def test_gnubg_imports_it_without_a_warning(kind, tmp_path):
    match = MATCHES[kind]()
    match.write(tmp_path / "ours.mat")
    shown = gnubg(tmp_path, "import mat ours.mat", "show score", "export match mat theirs.mat")
    imported = shown[: shown.index("The score (")]
    assert not re.search(r"(?i)warning|invalid|illegal|unrecogni|error|doesn't", imported)
    assert re.search(r"The score \(.* {}, .* {} \(".format(*match.score), shown)
    if kind == "match":  # gnubg cannot export all the others faithfully.
        theirs = read_match(tmp_path / "theirs.mat")
        assert [game.history for game in theirs.games] == [game.history for game in match.games]


def test_gnubg_follows_an_illegal_play(tmp_path):
    match = Match(7, rules=BACKGAMMON)
    game = match.new_game()
    for dice, play in (((6, 1), "24/16"), ((2, 1), "13/9*"), ((4, 2), "bar/20")):
        game.roll(dice)
        game.play(play, accept_illegal=True)
        game.roll((2, 1))
        match.write(tmp_path / "ours.mat")
        game.undo()
        shown = gnubg(tmp_path, "import mat ours.mat", "show board")
        assert re.findall(r"Position ID: (\S+)", shown)[-1] == game.position.id


def test_version_one_of_the_json_form_stays_readable(tmp_path):
    stored = """{"format": "nardy-match", "version": 1, "players": ["A", "B"], "length": 3,
      "position": "long block=home 24:15 vs 24:15", "opening": "reroll", "crawford": true,
      "jacoby": false, "beavers": false, "games": [{"score": [0, 0], "crawford": false,
      "winner": 0, "points": 1, "turns": [{"player": 1, "dice": [6, 5], "move": "24/13"}],
      "cube_actions": [{"turn": 1, "player": 0, "action": "double"},
                       {"turn": 1, "player": 1, "action": "drop"}]}]}"""
    match = read(tmp_path, stored)
    assert (match.rules.block, match.score, match.games[0].ending) == ("home", (1, 0), "drop")
    with pytest.raises(nardy.ParseError, match="newer release"):
        read(tmp_path, stored.replace('"version": 1', '"version": 3'))


@pytest.mark.parametrize("starter", [0, 1])
def test_json_keeps_a_starter_who_has_not_rolled(starter, tmp_path):
    match = Match(3)
    match.new_game().start(player=starter)
    match.write(tmp_path / "match.json")
    assert read_match(tmp_path / "match.json").games[0].player == starter


def test_convert_a_match(tmp_path, capfd):
    match = random_match(1, 3)
    match.write(tmp_path / "in.txt")
    assert run(["convert", str(tmp_path / "in.txt"), "-o", str(tmp_path / "out.json")]) == 0
    assert json.loads((tmp_path / "out.json").read_text()) == match.to_dict()
    assert run(["convert", str(tmp_path / "out.json")]) == 0
    assert capfd.readouterr().out == match.to_mat()


def test_convert_a_position(capfd):
    xgid = "XGID=----abF-B--BbB-Bacbd----A-:0:0:1:41:1:0:0:11:10"
    assert run(["convert", xgid, "--to", "gnubg"]) == 0
    assert capfd.readouterr().out == "4O3CgAXgZ8wMIA:cAlmAQAACAAE\n"
    assert run(["convert", "4O3CgAXgZ8wMIA:cAlmAQAACAAE", "--json"]) == 0
    assert json.loads(capfd.readouterr().out)["xgid"] == xgid


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["start", "--to", "xgid"], "long-nardy position"), (["absent.mat"], "No such file")],
)
def test_convert_refuses(arguments, cause, capfd):
    assert run(["convert", *arguments]) == 2
    assert cause in capfd.readouterr().err


@pytest.mark.parametrize("source", ["start", "in.txt"])
def test_convert_does_not_replace_a_record(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_text(text := "; A comment\n" + eventful().to_mat())
    assert run(["convert", source, "-o", "in.txt"]) == 2
    assert (tmp_path / "in.txt").read_text() == text
