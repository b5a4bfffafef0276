"""Move generation and single calls beside gnubg-nn, on backgammon as gnubg-nn plays it."""

import itertools
import resource
import subprocess
import sys
from random import Random

import pytest

import nardy
import needs
from nardy import BACKGAMMON, Position
from nardy._workloads import BATCH, batch_moves, throughput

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


def test_batch_moves(scoreboard, turns):
    scoreboard.race(
        "batch.legal_moves",
        ours=batch_moves(turns),
        peer=each(gnubg.moves, [(their_board(position), *dice) for position, dice in turns]),
        peer_name="gnubg-nn",
        unit="boards",
        target=10,
    )


def each(call, arguments):
    def job():
        for given in arguments:
            call(*given)
        return len(arguments)

    return job


@pytest.mark.parametrize(
    ("work", "ours", "theirs", "target"),
    [
        (
            "list(position.legal_moves(dice))",
            lambda p, d: list(p.legal_moves(d)),
            lambda b, d: gnubg.moves(b, *d),
            1.5,
        ),
        (
            "nardy.evaluate(position).equity",
            lambda p, d: nardy.evaluate(p).equity,
            lambda b, d: gnubg.probabilities(b, 0),
            1.5,
        ),
        (
            "nardy.best_move(position, dice)",
            lambda p, d: nardy.best_move(p, d),
            lambda b, d: gnubg.best_move(b, *d, n=0),
            3,
        ),
    ],
    ids=["moves", "evaluate", "best"],
)
def test_one_call(scoreboard, work, ours, theirs, target):
    """The peer caches what it has judged, so each round has games of its own."""
    seeds = itertools.count()

    def rate(call, form):
        games = nardy.batch.self_play(BACKGAMMON, games=200, seed=next(seeds))
        positions = (form(Position.from_array(board, BACKGAMMON)) for board in games.boards)
        job = each(call, list(zip(positions, map(tuple, games.dice.tolist()), strict=True)))
        return throughput(job, 0)

    scoreboard.compare(
        work,
        ours=lambda: rate(ours, lambda position: position),
        peer=lambda: rate(theirs, their_board),
        peer_name="gnubg-nn",
        unit="calls/s",
        target=target,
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
