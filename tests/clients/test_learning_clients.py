"""The clients in examples/ that learn to play."""

import re
import subprocess
import sys

import pytest

import needs


def interval_printed_by(example, *arguments):
    command = [sys.executable, needs.ROOT / "examples" / example, *arguments]
    output = subprocess.check_output(command, text=True, timeout=900)
    low, high = re.search(r"95% interval (\S+) to (\S+)", output).groups()
    return float(low), float(high)


def test_self_play_comes_to_beat_the_greedy_policy():
    needs.module("torch")
    low, high = interval_printed_by("self_play.py", "--games", "10000")
    assert 0 < low < high


@pytest.mark.parametrize("game", ["long", "backgammon"])
def test_reinforce_comes_to_beat_random_play(game):
    needs.module("nardy.rl")
    low, high = interval_printed_by("reinforce.py", "--game", game)
    assert 0.3 < low < high
