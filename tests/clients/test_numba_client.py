"""Numba reaches the engine from compiled loops, and gets Python's answers and errors."""

import re
import runpy
import subprocess
import sys

import numpy as np
import pytest

import nardy
import needs
from nardy import BACKGAMMON, LONG, Position
from nardy.capi import Engine

numba = needs.module("numba")
jitted = needs.module("nardy.numba")

GAMES = pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
CACHED = """
import nardy, numba
from nardy.capi import Engine
from nardy.numba import outcome

@numba.njit(cache=True)
def is_over(engine, board):
    return outcome(engine, board) != 0

board = nardy.Position.start().to_array()
print(is_over(Engine(nardy.LONG), board), sum(is_over.stats.cache_hits.values()))
try:
    is_over(Engine(nardy.LONG), 2 * board)
except nardy.InvalidPositionError as error:
    print(str(error).partition(":")[0])
"""


def test_the_example_beats_random_play_and_loses_to_the_network(capsys):
    runpy.run_path(needs.ROOT / "examples" / "numba" / "point_holder.py", run_name="__main__")
    against_random, against_network = map(float, re.findall(r"[+-][\d.]+", capsys.readouterr().out))
    assert against_random > 0.5 > -0.5 > against_network


@GAMES
def test_moves(rules):
    engine, start = Engine(rules), Position.start(rules)
    board, results = start.to_array(), np.empty((jitted.MAX_MOVES, 2, 26), np.uint8)
    expected, _ = nardy.batch.legal_moves([board], [(3, 3)], rules)
    assert np.array_equal(results[: jitted.generate(engine, board, 3, 3, results)], expected)
    for move in start.legal_moves((3, 3)):
        assert jitted.is_legal(engine, board, 3, 3, np.array(move.steps))
        assert not jitted.is_legal(engine, board, 3, 3, np.array(move.steps[1:]))
    assert jitted.outcome(engine, Position.parse("6:15 vs off:15", rules=rules).to_array()) == -2


@GAMES
def test_analysis(rules):
    engine, start = Engine(rules), Position.start(rules)
    board, result = start.to_array(), start.to_array()
    ours, expected = jitted.evaluate(engine, board, 1), nardy.evaluate(start, depth=1)
    assert all(getattr(ours, name) == getattr(expected, name) for name in ours._fields[:-1])
    jitted.choose(engine, board, 4, 4, result, 1)
    assert np.array_equal(result, nardy.batch.best_moves([board], [(4, 4)], rules, depth=1)[0])
    for policy in ("network", "greedy", "random"):
        ours = jitted.roll_out(engine, board, 5, 7, policy)
        expected = nardy.rollout(start, trials=5, seed=7, policy=policy)
        assert all(getattr(ours, name) == getattr(expected, name) for name in ours._fields)


def test_bad_input_is_named():
    engine, board = Engine(nardy.LONG), Position.start().to_array()
    results = np.empty((1, 2, 26), np.uint8)
    assert (jitted.is_valid(engine, board), jitted.is_valid(engine, 0 * board)) == (True, False)
    with pytest.raises(nardy.InvalidArgumentError, match="room for 1"):
        jitted.generate(engine, board, 3, 3, results)
    with pytest.raises(nardy.InvalidArgumentError, match="dice must be 1 to 6"):
        jitted.generate(engine, board, 2**32 + 1, 2, results)
    with pytest.raises(nardy.InvalidPositionError, match="too few checkers"):
        jitted.outcome(engine, 0 * board)
    with pytest.raises(nardy.InvalidArgumentError, match=r"uint8\[2, 26\] is needed"):
        jitted.outcome(engine, board[:1])
    with pytest.raises(numba.TypingError, match=r"C-contiguous uint8\[2, 26\] is needed"):
        jitted.outcome(engine, board[::-1])
    with pytest.raises(numba.TypingError, match="an integer is needed"):
        jitted.generate(engine, board, 2.5, 1, results)


def test_a_caller_can_be_cached(tmp_path):
    script = tmp_path / "cached.py"
    script.write_text(CACHED)
    for hits in (0, 1):
        output = subprocess.check_output([sys.executable, script], text=True, timeout=300)
        assert output == f"False {hits}\ntoo many checkers\n"
