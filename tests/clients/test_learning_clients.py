"""The clients in examples/ that learn to play."""

import re
import subprocess
import sys

import numpy as np
import pytest

import nardy
import needs


def interval_printed_by(example, *arguments):
    command = [sys.executable, needs.ROOT / "examples" / example, *arguments]
    output = subprocess.check_output(command, text=True, timeout=900)
    low, high = re.findall(r"95% interval (\S+) to (\S+)", output)[-1]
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


def test_least_squares_comes_to_beat_random_play():
    low, high = interval_printed_by("least_squares.py")
    assert 0.3 < low < high


def test_the_opening_book_and_its_labelled_set(tmp_path):
    pandas = needs.module("pandas")
    script = needs.ROOT / "examples" / "opening_book.py"
    subprocess.run(
        [sys.executable, script, "--games", "3", "--depth", "0", "--folder", tmp_path], check=True
    )
    book = pandas.read_csv(tmp_path / "book.csv")
    assert book.groupby("ply").size()[1] == 21
    last = book.iloc[-1]
    position, dice = nardy.Position.parse(last.position), divmod(last.dice, 10)
    assert (last.ply, position.parse_move(last.move, dice)) == (3, nardy.best_move(position, dice))
    assert np.load(tmp_path / "labels.npz")["chances"].shape[1] == 5
