"""A review at depth 2 beside gnubg's `analyse match` at 2 plies, one core each."""

import os
import subprocess
import sys

import pytest

import needs
from recorded import gnubg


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
