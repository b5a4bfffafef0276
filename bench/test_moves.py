"""Move generation beside gnubg-nn, on backgammon as gnubg-nn plays it."""

import resource
import subprocess
import sys
from random import Random

import pytest

import needs
from nardy import BACKGAMMON, Position
from nardy._workloads import BATCH, batch_moves, single_moves

gnubg = needs.module("gnubg_nn")


def their_board(position):
    return position.to_array()[::-1, 1:].tolist()


@pytest.fixture(scope="module")
def turns():
    random, position, played = Random(1), Position.start(BACKGAMMON), []
    while len(played) < BATCH:
        dice = random.randint(1, 6), random.randint(1, 6)
        played.append((position, dice))
        key = gnubg.best_move(their_board(position), *dice, n=0, b=1)[1]
        board = list(map(list, gnubg.board_from_position_key(key)))
        position = Position.parse(gnubg.position_id(board))
        if position.outcome is not None:
            position = Position.start(BACKGAMMON)
    return played


@pytest.mark.parametrize(
    ("work", "job", "target"),
    [("batch.legal_moves", batch_moves, 10), ("len(position.legal_moves)", single_moves, 2)],
    ids=["batch", "single"],
)
def test_legal_moves(scoreboard, turns, work, job, target):
    calls = [(their_board(position), *dice) for position, dice in turns]

    def peer():
        for board, first, second in calls:
            len(gnubg.moves(board, first, second))
        return len(calls)

    scoreboard.race(
        work, ours=job(turns), peer=peer, peer_name="gnubg-nn", unit="boards", target=target
    )


def start_up_milliseconds(code):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", code], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def test_start_up(scoreboard, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # Or its idle threads count against NumPy.
    first_moves = "import nardy; nardy.Position.start().legal_moves((6, 5))[0]"
    scoreboard.compare(
        "import nardy, first legal_moves",
        ours=lambda: start_up_milliseconds(first_moves),
        peer=lambda: start_up_milliseconds("import numpy"),
        peer_name="import numpy",
        unit="ms",
        target=1.5,
        at_most=True,
    )
