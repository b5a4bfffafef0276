import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import dask_cluster
import nardy
import needs
from interruptions import CROWDED, MIDDLE, RACE, RANDOM, interrupt
from nardy import _core
from nardy._networks import network as _network
from nardy._rollouts import workers
from nardy._support.errors import WorkerError

BOARDS = np.stack([MIDDLE.play(move).to_array() for move in MIDDLE.legal_moves((2, 1))] * 20)


def other_network():
    tensors = nardy.Network.shipped("long", "v1")._tensors
    return nardy.Network._of("long", {**tensors, "output.bias": tensors["output.bias"] + 999})


def even_chances(boards):
    return np.tile(np.float32([0.5, 0, 0, 0, 0]), (len(boards), 1))


JOBS = {
    "early stop": lambda **more: nardy.rollout(RACE, target_stderr=0.04, **RANDOM, **more),
    "dropped moves": lambda **more: nardy.analyse(
        MIDDLE, (6, 1), trials=700, drop_beaten=True, **RANDOM, **more
    ),
    "cube": lambda **more: nardy.analyse_cube(
        CROWDED, nardy.Stakes(match_length=3), trials=20, truncate=2, **more
    ),
    "own weights": lambda **more: nardy.rollout(
        CROWDED, trials=20, truncate=2, weights=other_network(), **more
    ),
    "duel": lambda **more: nardy.duel(
        nardy.Player(), nardy.Player(policy="greedy"), games=6, **more
    ),
    "batch": lambda **more: nardy.batch.rollout(
        BOARDS, MIDDLE.rules, trials=300, target_stderr=0.07, **RANDOM, **more
    ),
}
every_job = pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)


@pytest.fixture(scope="module")
def cluster():
    needs.module("distributed")
    with dask_cluster.cluster(workers=2) as started:
        yield started


def processes(**options):
    return ProcessPoolExecutor(1, get_context("spawn"), **options)


@every_job
@pytest.mark.parametrize("seconds", [1e-4, 1])
def test_the_size_of_shards_changes_nothing(job, seconds, monkeypatch):
    monkeypatch.setattr(workers, "SHARD_SECONDS", seconds)
    with ThreadPoolExecutor(3) as pool:
        assert job(executor=pool) == job()


@every_job
def test_a_cluster_gives_the_local_result(job, cluster):
    assert job(executor=cluster.client) == job()


def test_a_pool_of_processes_takes_an_evaluator_and_reports_its_end():
    job = {"trials": 20, "evaluator": even_chances}
    with processes() as pool:
        assert nardy.rollout(RACE, executor=pool, **job) == nardy.rollout(RACE, **job)
        pool.submit(os._exit, 1)
        with pytest.raises(WorkerError, match="BrokenProcessPool"):
            nardy.rollout(RACE, executor=pool, **job)


def ship_other_weights():
    other = other_network()
    _network._shipped = lambda game, name: other


def behave_otherwise():
    _core.BEHAVIOUR += 1


def test_a_worker_that_differs_is_an_error():
    with processes(initializer=ship_other_weights) as pool:
        with pytest.raises(WorkerError, match="has other weights"):
            nardy.rollout(CROWDED, trials=9, executor=pool)
        pool.submit(behave_otherwise).result()
        with pytest.raises(WorkerError, match="has engine behaviour"):
            nardy.rollout(RACE, trials=9, executor=pool, **RANDOM)


def test_what_is_no_executor_is_refused():
    with pytest.raises(nardy.InvalidArgumentError, match="executor must be"):
        nardy.rollout(RACE, executor="tcp://127.0.0.1:8786")


def test_a_job_moves_between_a_cluster_and_this_machine(cluster, tmp_path):
    job = {"trials": 50_000, "checkpoint": tmp_path / "job", **RANDOM}
    interrupt(nardy.rollout, RACE, executor=cluster.client, **job)
    assert nardy.rollout(RACE, **job) == nardy.rollout(RACE, trials=50_000, **RANDOM)


def test_the_commands_take_a_scheduler(cli, cluster, tmp_path):
    (tmp_path / "in.txt").write_text(f"{RACE}\nbackgammon checkers=2 9 4 vs 8 3\n{MIDDLE}\n")
    line = ("analyse", "--input", tmp_path / "in.txt", 21, "--policy", "random", "--trials", 99)
    assert cli(*line, "--scheduler", cluster.address).stdout == cli(*line).stdout != ""
    line = ("cube", CROWDED, "--truncate", 2, "--trials", 9, "--json")
    assert json.loads(cli(*line, "--scheduler", cluster.address).stdout)["trials"] == 9


@pytest.mark.parametrize("address", ["", "127.0.0.1", "tcp://127.0.0.1:x", "http://127.0.0.1:8787"])
def test_a_malformed_address_is_refused(cli, address):
    needs.module("distributed")
    refused = cli("rollout", "start", "--scheduler", address)
    assert (refused.returncode, "cannot read the address" in refused.stderr) == (2, True)


def test_a_scheduler_needs_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    refused = cli("rollout", "start", "--scheduler", "tcp://127.0.0.1:8786")
    assert (refused.returncode, "'dask' extra" in refused.stderr) == (2, True)


def test_a_worker_may_be_killed_in_mid_job(cluster):
    victim, job = cluster.workers[0], {"trials": 300_000, **RANDOM}
    killed_at = []

    def kill(done, total):
        if done and not killed_at:
            victim.kill()
            killed_at.append(done / total)

    result = nardy.rollout(RACE, executor=cluster.client, progress=kill, **job)
    assert result == nardy.rollout(RACE, **job)
    assert (killed_at[0] < 0.5, len(cluster.client.nthreads())) == (True, 1)
