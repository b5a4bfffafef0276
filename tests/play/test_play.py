"""`nardy play`, with the user's side typed in."""

import io

import pytest

from nardy import read_match, review
from nardy._support.lock import locked


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    """Returns what was printed, and the record."""

    def run(lines, *options, flag="--save"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        done = cli("play", "--depth", 0, flag, tmp_path / "game.mat", *options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout, read_match(tmp_path / "game.mat")

    return run


@pytest.mark.parametrize("game", ["long", "backgammon"])
def test_a_whole_match_by_the_engines_advice(play, game):
    shown, match = play(["hint", "auto"] * 1000, "--game", game, "--match-length", 3, "--seed", 1)
    assert (match.over, match.rules.game, match.players) == (True, game, ("You", "nardy"))
    assert "the match." in shown
    assert [player.pr for player in review(match, depth=0).players] == pytest.approx(
        [0, 0], abs=0.01
    )


def test_mistakes_are_explained_and_change_nothing(play):
    lines = ["77", "61", "65", "24/18 24/19", "what", "take", "double", "undo", "24/13", "quit"]
    shown, match = play(lines, "--own-dice")
    for cause in ("the dice '77'", "head", "no command 'what'", "no double to", "nothing to undo"):
        assert cause in shown
    assert [turn.notation for turn in match.games[0].turns] == ["24/13"]


def test_undo_goes_back_to_the_users_last_decision(play):
    lines = ["61", "65", "24/13", "21", "43", "undo", "24/13", "quit"]
    shown, match = play(lines, "--own-dice", "--no-cube")
    assert shown.count("Play 65>") == 2
    assert len(match.games[0].turns) == 1


def test_a_saved_game_resumes_and_is_not_overwritten(play, cli, tmp_path):
    _, begun = play(["auto"] * 4, "--seed", 2, "--block", "home")
    assert cli("play", "--save", tmp_path / "game.mat").returncode == 2
    _, ended = play(["resign mars"], flag="--resume")
    assert ended.games[0].history == begun.games[0].history != ()
    assert (ended.rules.block, ended.games[0].winner) == ("home", 1)


def test_a_resumed_record_does_not_change_its_rules_in_silence(play, cli, tmp_path):
    play(["61", "65", "24/13", "quit"], "--own-dice")
    before = (record := tmp_path / "game.mat").read_bytes()
    run = cli("play", "--resume", record, "--game", "backgammon")
    assert (run.returncode, record.read_bytes()) == (2, before)
    assert "a record of long nardy" in run.stderr
    assert "its rules were" in cli("play", "--resume", record, "--block", "free").stderr


def test_a_game_is_kept_as_sgf(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("auto\n" * 3))
    run = cli("play", "--game", "backgammon", "--depth", 0, "--save", tmp_path / "game.sgf")
    assert run.returncode == 0, run.stderr
    assert read_match(tmp_path / "game.sgf").games[0].turns


def test_a_match_without_the_cube_stays_so(play):
    play(["auto"] * 3, "--match-length", 3, "--no-cube", "--seed", 1)
    shown, match = play(["double", "auto", "auto"], flag="--resume")
    assert "this game has no cube" in shown
    assert {decision.kind for decision in review(match, depth=0).decisions} == {"play"}


def test_a_record_in_use_is_refused(play, cli, tmp_path):
    play(["quit"])
    with locked(tmp_path / "game.mat"):
        run = cli("play", "--resume", tmp_path / "game.mat")
    assert (run.returncode, "another job is using this record" in run.stderr) == (2, True)
