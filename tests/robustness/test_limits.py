"""Past each limit of docs/limits.md comes a refusal that names it, with little memory and time."""

import os
import subprocess
import sys

import pytest

import nardy

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")

CAPPED = """
import resource, sys
# Free-threaded Python reserves a gigabyte of addresses as it starts.
cap = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + (1 << 30)
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from nardy import NardyError, Network, Player, Position, Rules, Situation, Stakes
from nardy import analyse, duel, evaluate, perft, read_match, rollout
start = Position.start()
for call in sys.stdin:
    try:
        eval(call)
        print("accepted")
    except NardyError as error:
        print(str(error)[:300].replace("\\n", " "))
"""

REFUSALS = {
    "Rules(checkers=16)": "1 to 15",
    "evaluate(start, depth=4)": "0 to 3",
    "analyse(start, (6, 5), depth=10**9)": "0 to 3",
    "perft(start, 11)": "0 to 10",
    "rollout(start, trials=10**11 + 1)": "1 to 100000000000",
    "duel(Player(), Player(), games=10**30)": "1 to 100000000000",
    "rollout(start, truncate=10_001)": "1 to 10000",
    "rollout(start, seed=2**64)": f"0 to {2**64 - 1}",
    "rollout(start, threads=4097)": "1 to 4096",
    "Stakes(cube=2**16)": "1 to 32768",
    "evaluate(start, stakes=Stakes(match_length=100))": "99",
    "read_match('huge')": "20 MB",
    "read_match('/dev/zero')": "20 MB",
    "read_match('wide.mat')": "200,000 characters",
    "Network.load('huge')": "200 MB",
    "Network.load('/dev/zero')": "/dev/zero",
    "rollout(start, trials=1, checkpoint='huge')": "not a nardy checkpoint",
    "Position.parse('24 ' * 10**7)": "1,000 characters",
    "Situation.parse('XGID=' + '-' * 10**7)": "100,000 characters",
    "start.parse_move('24/23 ' * 10**7, (2, 1))": "1,000 characters",
}


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    with (folder / "huge").open("wb") as sparse:
        sparse.truncate(1 << 33)
    (folder / "wide.mat").write_text(" Game 1\n 1) 31: " + "8/5 " * 4_000_000)
    run = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input="\n".join(REFUSALS),
        cwd=folder,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    return dict(zip(REFUSALS, run.stdout.splitlines(), strict=False)), run.stderr[-500:]


@pytest.mark.parametrize(("call", "named"), REFUSALS.items(), ids=list(REFUSALS))
def test_the_refusal_names_the_limit(answers, call, named):
    messages, crash = answers
    assert named in messages.get(call, f"no answer: {crash}")


def test_a_thread_with_a_small_stack_can_do_the_deepest_work(python):
    code = """
import threading, nardy
def work():
    start = nardy.Position.start()
    print(nardy.perft(nardy.Position.parse("checkers=1 9 vs 8"), 8, threads=1) > 0, end=" ")
    print(len(nardy.analyse(start, (4, 4), depth=3, threads=1)), end=" ")
    print(nardy.rollout(start, trials=4, threads=1).trials)
threading.stack_size(128 * 1024)  # As musl gives.
threading.Thread(target=work).start()
"""
    assert python(code) == "True 1 4"


def test_a_number_too_vast_to_print_is_refused_like_any_other():
    with pytest.raises(nardy.InvalidArgumentError, match="checkers must be"):
        nardy.Rules(checkers=10**5000)
