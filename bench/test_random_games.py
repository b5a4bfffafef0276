"""Random games: beside OpenSpiel, on two threads, and in memory."""

import itertools
import subprocess
import sys
import time
from pathlib import Path

import pytest

import nardy
import needs
from nardy._support.threads import thread_count
from nardy._workloads import random_games


@pytest.mark.parametrize("rules", [nardy.LONG, nardy.BACKGAMMON], ids=str)
def test_random_games(scoreboard, rules):
    pyspiel = needs.module("pyspiel")
    game, seeds = pyspiel.load_game("backgammon"), itertools.count()
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in (0, 1)]

    def peer():
        pyspiel.evaluate_bots(game.new_initial_state(), bots, next(seeds))
        return 1

    scoreboard.race(
        f"random games, {rules}",
        ours=random_games(rules),
        peer=peer,
        peer_name="OpenSpiel backgammon",
        unit="games",
        seconds=0.5,
        target=100,
    )


def games_a_second(threads):
    """By the clock, since processor time cannot show what a second thread gains."""
    started = time.perf_counter()
    result = nardy.rollout(nardy.Position.start(), trials=100_000, policy="random", threads=threads)
    return result.trials / (time.perf_counter() - started)


@pytest.mark.skipif(thread_count(None) < 2, reason="needs two cores")
def test_two_threads(scoreboard):
    scoreboard.compare(
        "random games, two threads",
        ours=lambda: games_a_second(2),
        peer=lambda: games_a_second(1),
        peer_name="one thread",
        unit="games/s",
        target=1.8,
    )


def peak_megabytes(trials):
    """Two checkers a side keep the games short. getrusage would count the parent's peak too."""
    code = f"""
import nardy
nardy.rollout(nardy.Position.start(nardy.Rules(checkers=2)), trials={trials}, policy="random")
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""
    return int(subprocess.check_output([sys.executable, "-c", code])) / 1024


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux")
def test_memory_is_flat(scoreboard):
    scoreboard.compare(
        "peak memory, 10,000,000 trials",
        ours=lambda: peak_megabytes(10_000_000),
        peer=lambda: peak_megabytes(100_000),
        peer_name="100,000 trials",
        unit="MB",
        rounds=1,
        target=1.05,
        at_most=True,
    )
