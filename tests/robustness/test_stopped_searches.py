"""Any search stops within 100 ms of being asked to."""

import signal
import time

import pytest

import nardy
from nardy import Position, Stakes

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")

OPEN = Position.parse("backgammon 24 22 20 18 16 14 13 11 10 9 8 7 6 5 4 vs 24:2 23:3 22:5 2:5")
MATCH = Stakes(match_length=25)

SEARCHES = {
    "moves": lambda: nardy.analyse(OPEN, (1, 1), depth=3, filter="none", threads=1),
    "shallow moves": lambda: nardy.analyse(OPEN, (1, 1), depth=2, filter="none", threads=1),
    "best move": lambda: nardy.best_move(OPEN, (1, 1), depth=3, weights="large"),
    "evaluation": lambda: nardy.evaluate(OPEN, depth=3, weights="large", stakes=MATCH),
    "cube": lambda: nardy.analyse_cube(OPEN, MATCH, depth=3, weights="large", threads=1),
    "batch": lambda: nardy.batch.evaluate([OPEN.to_array()] * 9, OPEN.rules, depth=3, threads=1),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_a_signal_ends_it(name):
    """By this process's own time, which a busy machine does not stretch."""
    nardy.evaluate(OPEN, weights="large", stakes=MATCH), nardy.evaluate(OPEN)  # Reads the weights.
    before = signal.signal(signal.SIGPROF, signal.default_int_handler)
    began = time.process_time()
    try:
        signal.setitimer(signal.ITIMER_PROF, 0.01)
        with pytest.raises(KeyboardInterrupt):
            SEARCHES[name]()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
    assert time.process_time() - began < 0.11
