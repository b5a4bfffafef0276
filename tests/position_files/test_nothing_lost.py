"""A job on a file keeps what it has done, spares its input, and reads what it writes."""

import csv
import json
import os
import subprocess
import sys
import tracemalloc

import pytest

import nardy
from nardy import _core

ROWS = "position,dice\nstart,31\nnonsense,21\n24:14 20 vs 24:15,66\nstart,52\n"


@pytest.fixture
def rows(tmp_path):
    (path := tmp_path / "in.csv").write_text(ROWS)
    return path


def test_an_interrupted_search_goes_on(cli, rows, tmp_path, monkeypatch):
    line = ("analyse", "--input", rows, "--depth", 1)
    kept, search, searched = tmp_path / "kept", _core.answer_all, []

    def until_the_third(requests, threads):
        searched.append(requests[0].name()[-2:])
        if len(searched) == 3:
            raise KeyboardInterrupt
        return search(requests, threads)

    whole = cli(*line).stdout
    monkeypatch.setattr(_core, "answer_all", until_the_third)
    stopped = cli(*line, "--checkpoint", kept)
    assert stopped.returncode == 130
    assert "the same command goes on" in stopped.stderr
    kept.write_bytes(kept.read_bytes() + b'{"half a li')
    assert cli(*line, "--checkpoint", kept).stdout == whole
    assert searched == ["31", "66", "52", "52"]
    assert "made with depth=1" in cli("analyse", "--input", rows, "--checkpoint", kept).stderr


def test_standard_input_is_not_replaced(rows):
    with rows.open() as stdin:
        line = [sys.executable, "-m", "nardy", "rollout", "--input", "-", "-o", rows]
        run = subprocess.run(line, stdin=stdin, capture_output=True, text=True, check=False)
    assert (run.returncode, rows.read_text()) == (2, ROWS)
    assert "must be different files" in run.stderr


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".npz"])
@pytest.mark.parametrize("label", ["a\0b", "\x1b[2J", "x" * 200_000], ids=["nul", "escape", "long"])
def test_any_label_can_be_read_back(cli, tmp_path, label, suffix):
    (first := tmp_path / "in.jsonl").write_text(json.dumps({"position": "start", "label": label}))
    line = ("rollout", "--policy", "random", "--trials", 2, "--input")
    assert cli(*line, first, "-o", tmp_path / f"out{suffix}").returncode == 0
    again = cli(*line, tmp_path / f"out{suffix}")
    assert again.stdout.split(",", 1)[1].count(label.encode("unicode_escape").decode()) == 1
    assert "\x1b" not in again.stdout


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".npz"])
@pytest.mark.parametrize(
    "label",
    ["x\n" * 150 + "y", "note\n1,2,start", "see\n 1) 31: 8/5 6/5", "я" * 2_000_000],
    ids=["lines", "row", "match", "vast"],
)
def test_no_label_passes_for_something_else(cli, tmp_path, label, suffix):
    row = json.dumps({"position": "start", "label": label}, ensure_ascii=False)
    (first := tmp_path / "in.jsonl").write_text(row, encoding="utf-8")
    line = ("rollout", "--policy", "random", "--trials", 2, "--input")
    written = cli(*line, first, "-o", tmp_path / f"out{suffix}")
    assert ("keep 200,000 characters" in written.stderr) == (len(label) > 200_000)
    assert (
        json.loads(cli(*line, tmp_path / f"out{suffix}", "--json").stdout)["label"]
        == label[:200_000]
    )


def test_control_codes_around_an_id_are_dropped(cli, tmp_path):
    xgid = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
    (path := tmp_path / "in.jsonl").write_text(json.dumps({"position": f"\0 \x1b {xgid} \x1b"}))
    (row,) = csv.DictReader(cli("cube", "--input", path, "--depth", 0).stdout.splitlines())
    assert row["position"] == xgid


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".npz"])
@pytest.mark.parametrize("command", ["rollout", "analyse"])
def test_only_its_own_results_are_replaced(cli, rows, tmp_path, command, suffix):
    output = tmp_path / f"out{suffix}"

    def run(*more, trials=4):
        line = (command, "--input", rows, "--policy", "random", "--trials", trials, "-o", output)
        return cli(*line, *more).returncode

    output.write_text("my notes")
    assert (run(trials=10**11), output.read_text()) == (2, "my notes")
    assert [run("--force"), run(), run(trials=6)] == [1, 1, 1]
    rows.write_text(ROWS + "backgammon start,21\n")
    assert run(trials=6) == 1
    written = output.read_bytes()
    assert [run(trials=4), run("--seed", 1, trials=6), run("--checkers", 14, trials=6)] == [2] * 3
    rows.write_text(ROWS)
    assert (run(trials=6), output.read_bytes()) == (2, written)


def test_results_with_a_column_of_notes_are_not_replaced(cli, tmp_path):
    line = ("cube", "start", "--depth", 0, "-o", path := tmp_path / "out.csv")
    assert [cli(*line).returncode for _ in range(2)] == [0, 0]
    path.write_text(path.read_text().replace("\n", ",mine\n"))
    assert cli(*line).returncode == 2


def test_a_damaged_search_gives_no_wrong_row(cli, rows, tmp_path):
    line = ("analyse", "--input", rows, "--depth", 0, "--checkpoint", kept := tmp_path / "kept")
    whole = cli(*line).stdout
    mark, job, _, second, third = kept.read_text().splitlines(keepends=True)
    kept.write_text(mark + job + second.replace("0.", "9.", 1) + third)
    assert cli(*line).stdout == whole


@pytest.mark.skipif(os.name != "posix", reason="a closed pipe is another error elsewhere")
def test_a_closed_standard_error_costs_no_results(rows, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    line = [sys.executable, "-m", "nardy", "cube", "--input", rows, "-o", tmp_path / "out.csv"]
    assert subprocess.run(line, stderr=writer, check=False).returncode == 1
    os.close(writer)
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 4


def test_one_long_label_does_not_widen_every_row_in_memory(cli, tmp_path):
    lines = [
        json.dumps({"position": "start", "label": "x" * (100_000 if i == 0 else 1)})
        for i in range(200)
    ]
    (path := tmp_path / "in.jsonl").write_text("\n".join(lines))
    line = ("rollout", "--policy", "random", "--trials", 1, "--input", path)
    cli(*line)
    tracemalloc.start()
    try:
        assert cli(*line, "-o", tmp_path / "out.npz").returncode == 0
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


def test_cube_decisions_and_included_moves(cli, tmp_path):
    (path := tmp_path / "in.csv").write_text("position,dice,include\nbackgammon start,31,6/2\n")
    (cube,) = csv.DictReader(cli("cube", "--input", path).stdout.splitlines())
    start = nardy.Position.start(nardy.BACKGAMMON)
    alone = nardy.analyse_cube(start)
    assert (float(cube["no_double"]), cube["in_doubt"]) == (alone.no_double, str(alone.in_doubt))
    assert float(cube["uncertainty"]) == alone.uncertainty
    moves = csv.DictReader(cli("analyse", "--input", path).stdout.splitlines())
    assert [row["depth"] for row in moves if row["move"] == "'6/2"] == ["2"]
