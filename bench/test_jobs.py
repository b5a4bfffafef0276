"""Long jobs: on a Dask cluster, with a checkpoint, and on many positions.

NARDY_JOB_SCALE multiplies every size but that of the last test. At 0.01 the rest only show that
they run.
"""

import itertools
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import dask_cluster
import nardy
import needs
from interruptions import kill_once_saved
from nardy._rollouts import workers

SCALE = float(os.environ.get("NARDY_JOB_SCALE", "1"))
START = nardy.Position.start()
SHORT_GAMES = nardy.Position.parse("6:3 5:3 4:2 vs 6:3 5:3 4:2")


@pytest.fixture(scope="module")
def cluster():
    needs.module("distributed")
    with dask_cluster.cluster(workers=2) as started:
        yield started


def trials_a_second(trials, **options):
    started = time.perf_counter()
    nardy.rollout(START, trials=trials, **options)
    return trials / (time.perf_counter() - started)


def trials_for(seconds):
    """How many trials two threads play in about this long."""
    trials_a_second(2)
    return max(int(trials_a_second(100, threads=2) * seconds * SCALE), 10)


def test_two_workers(scoreboard, cluster):
    trials = trials_for(60)
    trials_a_second(8, executor=cluster.client)  # The workers load nardy and build its tables.
    scoreboard.compare(
        "a one-minute job, two Dask workers",
        ours=lambda: trials_a_second(trials, executor=cluster.client),
        peer=lambda: trials_a_second(trials, threads=2),
        peer_name="two local threads",
        unit="trials/s",
        rounds=1,
        target=0.9,
    )


def test_cost_of_checkpoints(scoreboard, tmp_path):
    trials, paths = trials_for(8), (tmp_path / str(run) for run in itertools.count())
    scoreboard.compare(
        "a rollout with a checkpoint",
        ours=lambda: trials_a_second(trials, threads=2, checkpoint=next(paths)),
        peer=lambda: trials_a_second(trials, threads=2),
        peer_name="without",
        unit="trials/s",
        rounds=3,
        target=0.98,
    )


def test_cost_of_a_shard(scoreboard, benchmark, cluster, monkeypatch):
    """Shards of almost no work show what the scheduler and the client spend on each.

    A worker thread needs one shard every SHARD_SECONDS, and both have one core to give. So the
    ratio of the dearer one's row estimates the worker threads that a scheduler can keep busy.
    """
    client, shard_ms = cluster.client, 1000 * workers.SHARD_SECONDS
    monkeypatch.setattr(workers.Workers, "_next_size", lambda *_: 1)
    shards = max(int(3000 * SCALE), 30)
    trials_a_second(8, policy="random", executor=client)

    def clocks():
        return np.array([client.run_on_scheduler(time.process_time), time.process_time()])

    before = clocks()
    job = {"trials": shards, "policy": "random", "executor": client}
    benchmark.pedantic(nardy.rollout, [START], job)
    for who, seconds in zip(("scheduler", "client"), clocks() - before, strict=True):
        scoreboard.record(
            f"worker threads that a {who} carries (estimate)",
            ours=shard_ms,
            peer=1000 * seconds / shards,
            peer_name=f"the {who}'s time",
            unit="ms a shard",
        )


def seconds_and_megabytes(folder, positions):
    """Of `nardy rollout` on a file, without the time that Python takes to start."""
    source, output = folder / f"{positions}.txt", folder / f"{positions}.csv"
    source.write_text(f"{START}\n" * positions)
    line = ["rollout", "--input", str(source), "--output", str(output), "--policy", "random"]
    line += ["--trials", "4"]
    code = f"""
import time, nardy._cli, nardy._position_files.job
started = time.perf_counter()
assert nardy._cli.run({line}) == 0
print(time.perf_counter() - started)
print(int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]) / 1024)
"""
    return list(map(float, subprocess.check_output([sys.executable, "-c", code]).split()))


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux")
def test_ten_times_the_positions(scoreboard, benchmark, tmp_path):
    few = max(int(30_000 * SCALE), 1)
    peer = seconds_and_megabytes(tmp_path, few)
    ours = benchmark.pedantic(seconds_and_megabytes, [tmp_path, 10 * few])
    for i, (what, unit, target) in enumerate([("time", "s", 11), ("peak memory", "MB", 1.05)]):
        scoreboard.record(
            f"{what}, a file of {10 * few:,} positions",
            ours=ours[i],
            peer=peer[i],
            peer_name=f"{few:,} positions",
            unit=unit,
            target=target,
            at_most=True,
        )


def test_killed_and_resumed_on_a_cluster(benchmark, cluster, tmp_path):
    """Not a figure but a proof, which takes too long for the tests."""
    job = {"trials": 10_000_000, "policy": "random", "seed": 1}
    line = [word for name, value in job.items() for word in (f"--{name}", value)]
    path = tmp_path / "job.ckpt"
    kill_once_saved(path, "rollout", SHORT_GAMES, *line, "--scheduler", cluster.address)
    done = []
    options = {"executor": cluster.client, "progress": lambda trials, _: done.append(trials)}
    resumed = benchmark.pedantic(
        nardy.rollout, [SHORT_GAMES], {**job, **options, "checkpoint": path}
    )
    assert 100 < done[0] < job["trials"], "it should go on from where it was killed"
    assert resumed == nardy.rollout(SHORT_GAMES, **job)
