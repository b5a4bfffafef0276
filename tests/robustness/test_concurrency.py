"""Many threads at once, and forks while they work. tests/capi/ does the same without Python."""

import multiprocessing
import os
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import busy_work

FORKS = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")


def in_a_new_process(scenario):
    """There nothing has been imported or built yet."""
    script = [sys.executable, "-W", "ignore::DeprecationWarning", Path(busy_work.__file__)]
    output = subprocess.check_output([*script, scenario], text=True, timeout=600)
    return output.split()


@pytest.fixture(scope="module")
def expected():
    return busy_work.digest()


def test_threads_get_the_answers_of_one(expected):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(busy_work.digest, range(4))) == [expected] * 4


def test_threads_may_all_be_the_first_user(expected):
    assert in_a_new_process("race") == [expected] * busy_work.RACERS


@FORKS
def test_a_forked_pool_works_after_its_parent_has(expected):
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(busy_work.digest, range(2)).get(300) == [expected] * 2


@FORKS
def test_a_fork_may_come_while_another_thread_builds_tables_or_plays(expected):
    assert in_a_new_process("fork") == [expected] * len(busy_work.FORK_PAUSES)


@FORKS
def test_nardy_installs_no_fork_hook(python):
    code = """
import os, sys
real, callers = os.register_at_fork, []
def spy(**hooks):
    callers.append(sys._getframe(1).f_globals["__name__"])
    real(**hooks)
os.register_at_fork = spy
import nardy
nardy.evaluate(nardy.Position.start())
print([name for name in callers if name.startswith("nardy")])
"""
    assert python(code) == "[]"


DAEMONS = """
import threading, numpy, nardy
start, busy = nardy.Position.start(), threading.Semaphore(0)

def even(boards):
    return numpy.full((len(boards), 5), 0.1, "float32")

def roll_out(**options):
    nardy.rollout(start, trials=10**9, threads=2, progress=lambda *_: busy.release(), **options)

def evaluate():
    while nardy.evaluate(start, depth=1):
        busy.release()

threading.Thread(target=lambda: {}, daemon=True).start()
assert all(busy.acquire(timeout=60) for _ in range(3))
"""


@pytest.mark.parametrize("work", ["roll_out()", "roll_out(evaluator=even)", "evaluate()"])
def test_python_may_exit_while_a_daemon_thread_works(work):
    done = subprocess.run([sys.executable, "-c", DAEMONS.format(work)], timeout=120)
    assert done.returncode == 0


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_the_engine_does_not_bring_the_gil_back(python):
    code = "import sys, nardy; nardy.evaluate(nardy.Position.start()); print(sys._is_gil_enabled())"
    assert python(code) == "False"
