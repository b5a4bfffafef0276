"""Rollouts of a file give out and keep each row as it finishes."""

import json
import shutil
import signal
import subprocess
import sys
import time

import pytest

import needs
from dask_cluster import process
from nardy import _core
from nardy._rollouts import many

ROWS = ["start,31", "backgammon start,21", "24:14 20 vs 24:15,66", "checkers=2 9 4 vs 8 3,43"]
QUICK = ("--policy", "random", "--trials", 20)


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    """Gives the command's result, and how many rows it had to play."""
    monkeypatch.chdir(tmp_path)
    play = _core.Batch.roll_out

    def run(command, rows, *options, stop_after=None):
        (tmp_path / "in.csv").write_text("\n".join(["position,dice", *rows]))
        played = []

        def counting(batch, *more):
            if sum(played) == stop_after:
                raise KeyboardInterrupt
            before = batch.trials()
            play(batch, *more)
            played.append(int((batch.trials() > before).sum()))

        monkeypatch.setattr(_core.Batch, "roll_out", counting)
        return cli(command, "--input", "in.csv", *options), sum(played)

    return run


@pytest.mark.parametrize("command", ["rollout", "analyse"])
@pytest.mark.parametrize("form", ["csv", "jsonl", "npz", "parquet"])
def test_a_stop_leaves_the_finished_rows(cli, run, tmp_path, monkeypatch, command, form):
    if form == "parquet":
        needs.module("pyarrow")
    run(command, ROWS, *QUICK, "-o", whole := tmp_path / f"whole.{form}")
    monkeypatch.setattr(many, "_MOST_ROWS_AT_ONCE", 1)
    line = (*QUICK, "-o", output := tmp_path / f"out.{form}", "--checkpoint", "job")
    assert run(command, ROWS, *line, stop_after=3)[0].returncode == 130
    assert {path.name for path in tmp_path.iterdir()} == {"in.csv", "job", whole.name, output.name}
    assert cli("cube", "--input", output, "--depth", 0, "--json").stdout.count("\n") == 3
    assert run(command, ROWS, *line)[1] == 1
    assert output.read_bytes() == whole.read_bytes()
    run(command, ROWS, *QUICK, "-o", output, stop_after=2)
    assert output.read_bytes() == whole.read_bytes()


@pytest.mark.parametrize("command", ["rollout", "analyse"])
def test_rows_may_be_added_moved_and_removed(run, command):
    run(command, ROWS[:3], *QUICK, "--checkpoint", "job")
    changed = [ROWS[2], ROWS[3], ROWS[0]]
    done, played = run(command, changed, *QUICK, "--checkpoint", "job")
    assert (done.stdout, played) == (run(command, changed, *QUICK)[0].stdout, 1)


def test_a_row_is_extended_and_never_cut(run):
    line = ("rollout", ROWS, "--policy", "random", "--trials")
    run(*line, 20, "--checkpoint", "job")
    assert run(*line, 50, "--checkpoint", "job")[0].stdout == run(*line, 50)[0].stdout
    assert "holds 50 trials" in run(*line, 20, "--checkpoint", "job")[0].stderr


@pytest.mark.parametrize(
    ("name", "options"), [("file-1.ckpt", QUICK), ("journal-1.ckpt", ("--depth", 0))]
)
def test_a_released_checkpoint_of_a_file_goes_on(run, name, options):
    shutil.copy(needs.STORED / name, "job")
    done, played = run("analyse", ROWS[3:], *options, "--checkpoint", "job", "--json")
    assert (done.returncode, played, json.loads(done.stdout)["dice"]) == (0, 0, [4, 3])


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT for one process")
def test_rows_come_out_while_the_others_are_played(cli, tmp_path):
    """The races reach the target at once, and the start, in the same block, never does."""
    races = [f"checkers=1 {point} vs 24" for point in (1, 2, 3)]
    (path := tmp_path / "in.txt").write_text("\n".join([*races, "start"]))
    output, kept = tmp_path / "out.jsonl", tmp_path / "job"
    line = ("rollout", "--input", path, "--policy", "random", "--target-stderr", 1e-6, "-o", output)
    with process("nardy", *line, "--checkpoint", kept, stderr=subprocess.DEVNULL) as child:
        deadline = time.monotonic() + 60
        while not (output.exists() and races[2] in output.read_text()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        assert "another job is using this output" in cli(*line).stderr
        child.send_signal(signal.SIGINT)
        assert child.wait(30) == 130
    assert [json.loads(row)["position"] for row in output.read_text().splitlines()] == races
    assert "long 24:15 vs 24:15" in kept.read_text()
