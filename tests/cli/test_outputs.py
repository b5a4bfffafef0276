"""A command replaces only its own results, unless it is given --force."""

from pathlib import Path

import pytest

import nardy
import needs
from nardy._review.reviewer import Reviewer

RECORD = Path(__file__).parents[1] / "data" / "cases" / "records" / "galaxy_money.txt"
DUEL = ("duel", "greedy", "greedy", "--match-length", 1)

# The file, a command that writes it, and another job that would.
JOBS = [
    ("a.svg", ("convert", "start", "-o"), ("convert", "24:14 18 vs 24:15", "-o")),
    ("a.txt", ("convert", "start", "-o"), ("convert", RECORD, "-o")),
    *(
        (name, ("convert", RECORD, "-o"), (*DUEL, "--game", "backgammon", "--save"))
        for name in ("a.mat", "a.sgf", "a.json")
    ),
    ("a.mat", (*DUEL, "--save"), (*DUEL, "--seed", 1, "--save")),
    ("a.json", (*DUEL, "--save"), ("convert", RECORD, "-o")),
]


@pytest.mark.parametrize(("name", "job", "other"), JOBS)
def test_only_a_jobs_own_results_are_replaced(cli, tmp_path, name, job, other):
    (path := tmp_path / name).write_text("my notes")
    refused = cli(*job, path)
    assert (refused.returncode, path.read_text()) == (2, "my notes")
    assert "--force" in refused.stderr
    assert cli(*job, path, "--force").returncode == 0
    written = path.read_bytes()
    assert [cli(*line, path).returncode for line in (job, other)] == [0, 2]
    assert path.read_bytes() == written != b"my notes"


def test_a_record_that_has_grown_replaces_its_start_and_not_the_reverse(cli, tmp_path):
    whole, part, path = (tmp_path / name for name in ("whole.mat", "part.mat", "out.json"))
    cli(*DUEL, "--save", whole)
    part.write_text(whole.read_text().partition("  5)")[0])
    statuses = [cli("convert", each, "-o", path).returncode for each in (part, whole, part)]
    assert statuses == [0, 0, 2]
    assert nardy.read_match(path).over


def test_comments_that_were_added_to_a_record_are_kept(cli, tmp_path):
    cli("convert", RECORD, "-o", path := tmp_path / "a.mat")
    path.write_text(path.read_text() + "# What a finish!\n")
    assert cli("convert", RECORD, "-o", path).returncode == 2


def test_a_duel_is_refused_before_its_games(cli, tmp_path):
    (path := tmp_path / "a.mat").write_text("my notes")
    assert cli(*DUEL, "--games", 10**11, "--save", path).returncode == 2


@pytest.mark.parametrize("option", ["--html", "--save-mistakes", "--output"])
def test_a_review_does_not_replace_a_deeper_one(cli, tmp_path, option):
    path = tmp_path / ("out.html" if option == "--html" else "out.csv")
    line = ("review", needs.STORED / "match-1-long.mat", option, path, "--depth")
    assert [cli(*line, depth).returncode for depth in (0, 1, 1)] == [0, 0, 0]
    deeper = path.read_bytes()
    assert (cli(*line, 0).returncode, path.read_bytes()) == (2, deeper)


@pytest.mark.parametrize("option", ["--save-mistakes", "--output"])
def test_a_stopped_review_does_not_shorten_an_earlier_runs_file(cli, tmp_path, monkeypatch, option):
    matches = [needs.STORED / f"match-1-{game}.mat" for game in ("long", "backgammon")]
    line = ("review", *matches, "--depth", 0, option)
    cli(*line, whole := tmp_path / "whole.csv")
    written, review = whole.read_bytes(), Reviewer.review

    def only_long_nardy(self, match, *more):
        if match.rules.game != "long":
            raise KeyboardInterrupt
        return review(self, match, *more)

    monkeypatch.setattr(Reviewer, "review", only_long_nardy)
    assert (cli(*line, whole).returncode, whole.read_bytes()) == (130, written)
    assert cli(*line, part := tmp_path / "part.csv").returncode == 130
    assert 1 < part.read_bytes().count(b"\n") < written.count(b"\n")
