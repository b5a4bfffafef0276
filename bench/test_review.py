"""A review beside gnubg's `analyse match`, one core each, and what a season's size costs."""

import os
import shutil
import subprocess
import sys

import pytest

import needs
from recorded import gnubg, random_match


def processor_seconds(run):
    """Of the child processes, so that both sides pay for starting up and reading the file."""
    before = os.times()
    run()
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


@pytest.mark.skipif(os.name != "posix", reason="needs the processor time of child processes")
def test_review(scoreboard, tmp_path):
    path = needs.shared("matches", "gnubg_7p.mat").resolve()
    command = [sys.executable, "-m", "nardy", "review", path, "--depth", "2", "--threads", "1"]

    def peer():
        shown = gnubg(
            tmp_path,
            "set threads 1",
            "set analysis chequerplay evaluation plies 2",
            "set analysis cubedecision evaluation plies 2",
            f'import mat "{path}"',
            "analyse match",
            "show statistics match",
        )
        assert "Error rate" in shown

    scoreboard.compare(
        "review of a 7-point match",
        ours=lambda: processor_seconds(
            lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        ),
        peer=lambda: processor_seconds(peer),
        peer_name="gnubg analyse match",
        unit="s",
        rounds=2,
        target=1 / 3,
        at_most=True,
    )


@pytest.mark.skipif(os.name != "posix", reason="needs the processor time of child processes")
def test_adding_to_a_season(scoreboard, tmp_path):
    """One-game matches among twenty players, at depth 0, so that the judging hides nothing."""

    def add(season, *files):
        command = [sys.executable, "-m", "nardy", "review", *files, "--depth", "0", "--html"]
        subprocess.run([*command, f"{season}/"], check=True, stdout=subprocess.DEVNULL)

    def cost(season):
        shutil.rmtree(copy := tmp_path / "copy", ignore_errors=True)
        shutil.copytree(season, copy)
        return processor_seconds(lambda: add(copy, new))

    *files, new = (tmp_path / f"{seed}.mat" for seed in range(301))
    for seed, file in enumerate([*files, new]):
        players = f"A{seed % 10}", f"B{seed // 10 % 10}"
        random_match(seed, 1, players=players).write(file)
    add(tmp_path / "small", *files[:3])
    add(tmp_path / "large", *files)
    scoreboard.compare(
        "adding a match to a season of 300",
        ours=lambda: cost(tmp_path / "large"),
        peer=lambda: cost(tmp_path / "small"),
        peer_name="a season of 3",
        unit="s",
        rounds=3,
        target=1.25,
        at_most=True,
    )
