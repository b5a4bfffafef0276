"""The shipped networks beside GNU Backgammon, cubeless. Long nardy is set against it too."""

import re
import resource
import shlex
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import pytest

import nardy
import needs
from nardy import BACKGAMMON, Position
from samples import GAMES, played

SET_UP = ["set threads 1", "set display off", "set confirm new off", "set player 0 human"]
ON_ROLL = "cAkAAAAAAAAA"


def gnubg(commands):
    """What gnubg prints, and the processor time that it took beyond starting up."""

    def run(lines):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        script = shlex.quote("\n".join([*SET_UP, *lines]))
        # It prints a rollout's result only on a terminal.
        shell = f"echo {script} | {shlex.quote(needs.program('gnubg'))} -t -q -r"
        output = subprocess.check_output(
            [needs.program("script"), "-qec", shell, "/dev/null"], stdin=subprocess.DEVNULL
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return output.decode(), after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    output, seconds = run(commands)
    return output, seconds - run([])[1]


def gnubg_rollout(trials, variance_reduction):
    """The standard error and the seconds of a 0-ply rollout of the start."""
    output, seconds = gnubg(
        [
            f"set gnubgid {Position.start(BACKGAMMON).id}:{ON_ROLL}",
            "set rollout cubeful off",
            f"set rollout trials {trials}",
            f"set rollout varredn {'on' if variance_reduction else 'off'}",
            *(f"set rollout player {player} chequerplay cubeful off" for player in (0, 1)),
            "rollout",
        ]
    )
    assert f"{trials} games" in output.rpartition("Rollout done")[2]
    return float(re.findall(r"CL +(\d\.\d+)\]", output)[-1]), seconds


@cache
def steady_gnubg_rollout():
    """Long enough for its error to be steady, and the same for both games."""
    return gnubg_rollout(1296, True)


def our_rollout(rules, trials, variance_reduction):
    start = Position.start(rules)
    nardy.rollout(start, trials=36, threads=1)  # Builds the bear-off tables.
    began = time.process_time()
    result = nardy.rollout(start, trials=trials, variance_reduction=variance_reduction, threads=1)
    return result.stderr, time.process_time() - began


def compare(scoreboard, work, rules, target, **row):
    scoreboard.compare(
        f"{work}, {rules}",
        peer_name="gnubg backgammon",
        target=target if rules == BACKGAMMON else None,
        rounds=2,
        **row,
    )


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_trials_a_second(scoreboard, rules):
    compare(
        scoreboard,
        "depth-0 rollout",
        rules,
        target=15,
        ours=lambda: 5184 / our_rollout(rules, 5184, False)[1],
        peer=lambda: 648 / gnubg_rollout(648, False)[1],
        unit="trials/s",
    )


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_time_to_an_error(scoreboard, rules):
    def rate(stderr, seconds):
        return 3600 / (seconds * (stderr / 0.005) ** 2)

    # One long run each, since the best of several would favour a lucky estimate of the error.
    scoreboard.compare(
        f"rollouts to an error of 0.005, {rules}",
        ours=lambda: rate(*our_rollout(rules, 15552, True)),
        peer=lambda: rate(*steady_gnubg_rollout()),
        peer_name="gnubg backgammon",
        unit="an hour",
        target=50 if rules == BACKGAMMON else None,
        rounds=1,
    )


def hints_at_two_plies(turns):
    settings = ("plies 2", "cubeful off", "prune on")
    commands = [f"set evaluation chequerplay evaluation {each}" for each in settings]
    for position, (first, second) in turns:
        commands += [f"set gnubgid {position.id}:{ON_ROLL}", f"set dice {first} {second}", "hint 1"]
    return commands


def decisions(rules):
    return [(p, dice) for p, dice in played(rules) if len(p.legal_moves(dice)) > 1][:100]


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_one_play_at_depth_two(scoreboard, rules):
    def ours():
        turns, began = decisions(rules), time.process_time()
        for position, dice in turns:
            nardy.analyse(position, dice, depth=2, threads=1)
        return len(turns) / (time.process_time() - began)

    def peer():
        output, seconds = gnubg(hints_at_two_plies(turns := decisions(BACKGAMMON)))
        assert len(re.findall(r" 1\. Cubeless \d-ply", output)) == len(turns)
        assert "1. Cubeless 2-ply" in output
        return len(turns) / seconds

    compare(scoreboard, "depth-2 play", rules, target=8, ours=ours, peer=peer, unit="plays/s")


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux")
def test_memory_of_an_analysis(scoreboard):
    code = """
import nardy
start = nardy.Position.start(nardy.BACKGAMMON)
nardy.analyse(start, (4, 3), depth=3), nardy.analyse(start, (4, 3), trials=144)
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""
    scoreboard.compare(
        "peak memory, depth 3 and a rollout",
        ours=lambda: int(subprocess.check_output([sys.executable, "-c", code])) / 1024,
        peer=lambda: 200,
        peer_name="the budget",
        unit="MB",
        rounds=1,
        target=1,
        at_most=True,
    )
