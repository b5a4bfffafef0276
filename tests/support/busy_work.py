"""Work that reaches every table and module that is made on first use, and races to be first.

`python busy_work.py race` and `fork` print the digest that each thread or child came to.
"""

import faulthandler
import hashlib
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import nardy
from nardy import BACKGAMMON, LONG, Position

RACERS = 4
SECONDS_TO_HANG = 60

# The pauses before the forks grow, so that they fall within quick tables, slow ones and plain work.
FORK_PAUSES = (0, 0.002, 0.02, 0.1, 0.3)


def answers(first):
    steps = [evaluations, rollouts, batches, calls_from_c]
    order = steps[first % len(steps) :] + steps[: first % len(steps)]
    done = {step: [list(step(rules)) for rules in (LONG, BACKGAMMON)] for step in order}
    return [done[step] for step in steps]


def evaluations(rules):
    for text in ("6:3 5:3 vs 6:4 2:4", "6 5 vs 6 2", "13 8:2 vs 6:5"):
        yield vars(nardy.evaluate(Position.parse(text, rules=rules), stakes=None, depth=1))


def rollouts(rules):
    start, match = Position.start(rules), nardy.Stakes(match_length=5)
    yield vars(nardy.rollout(start, trials=18, variance_reduction=False, stakes=match, threads=2))
    yield vars(nardy.rollout(start, trials=500, policy="random"))
    yield [(str(each.move), each.equity) for each in nardy.analyse(start, (3, 1), depth=1)]


def batches(rules):
    boards = [Position.start(rules).to_array()] * 300
    yield nardy.batch.legal_moves(boards, [(2, 1)] * 300, rules)[0].tobytes()
    yield nardy.batch.evaluate(boards, rules, threads=2).tobytes()


def calls_from_c(rules):
    import c_api

    start = Position.start(rules)
    yield bytes(c_api.evaluate(start, depth=1))
    yield c_api.choose(start, (4, 2), depth=1)
    yield bytes(c_api.roll_out(start, trials=18, luck=2))


def digest(first=0):
    return hashlib.sha256(repr(answers(first)).encode()).hexdigest()


def race():
    with ThreadPoolExecutor(RACERS) as pool:
        print(*pool.map(digest, range(RACERS)))


def fork():
    # No Python program may fork while another thread imports, so the imports come first.
    __import__("c_api")
    for package in (nardy, nardy.batch):
        for name in package.__all__:
            getattr(package, name)
    for rules in (LONG, BACKGAMMON):
        nardy.Network.shipped(rules.game)
    worker = threading.Thread(target=digest)
    worker.start()
    children = []
    for pause in FORK_PAUSES:
        time.sleep(pause)
        if (child := os.fork()) == 0:
            faulthandler.register(signal.SIGALRM, chain=True)
            signal.alarm(SECONDS_TO_HANG)
            os.write(1, f"{digest()}\n".encode())
            os._exit(0)
        children.append(child)
    worker.join()
    sys.exit(any([os.waitpid(child, 0)[1] for child in children]))  # noqa: C419


if __name__ == "__main__":
    {"race": race, "fork": fork}[sys.argv[1]]()
