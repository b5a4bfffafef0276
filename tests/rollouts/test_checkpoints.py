import errno
import io
import json
import shutil
import signal

import pytest

import nardy
import needs
from interruptions import CROWDED, MIDDLE, RACE, RANDOM, interrupt, kill_once_saved
from nardy._rollouts import checkpoint, checkpoint_file
from nardy._support.errors import CheckpointError

SAMPLES = needs.STORED
START = nardy.Position.start()
GREEDY, BLIND = nardy.Player(policy="greedy"), nardy.Player(policy="random")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "job.ckpt"


def held(path):
    return json.loads(path.read_bytes().split(b"\n")[1])["trials"]


JOBS = {
    "rollout": lambda n, **more: nardy.rollout(RACE, trials=n, **RANDOM, **more),
    "network": lambda n, **more: nardy.rollout(CROWDED, trials=n // 20, truncate=2, **more),
    "analyse": lambda n, **more: nardy.analyse(
        MIDDLE, (6, 1), trials=n, drop_beaten=True, **RANDOM, **more
    ),
    "cube": lambda n, **more: nardy.analyse_cube(CROWDED, trials=n // 50, truncate=2, **more),
    "duel": lambda n, **more: nardy.duel(
        GREEDY, BLIND, nardy.Rules(checkers=2), games=n // 10, variance_reduction=False, **more
    ),
    "batch": lambda n, **more: nardy.batch.rollout(
        [RACE.to_array(), RACE.swapped().to_array()], RACE.rules, trials=n, **RANDOM, **more
    ),
}


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_more_trials_extend_a_finished_run(job, path):
    for trials in (144, 500, 3000):
        assert job(trials, checkpoint=path) == job(trials)
    written = path.stat().st_ino
    assert job(3000, checkpoint=path) == job(3000)
    assert path.stat().st_ino == written, "a finished job has nothing more to play or to save"
    assert list(path.parent.iterdir()) == [path]


def test_ctrl_c_keeps_every_trial_and_leaves_no_gap(path):
    job = {"checkpoint": path, "threads": 4, **RANDOM}
    first = interrupt(nardy.rollout, RACE, trials=10**9, **job)
    assert held(path) >= first
    assert interrupt(nardy.rollout, RACE, trials=10**9, **job) >= first
    trials = held(path) + 1000
    assert nardy.rollout(RACE, trials=trials, **job) == nardy.rollout(RACE, trials=trials, **RANDOM)


def test_an_interrupted_analysis_drops_the_same_moves(path):
    job = {"target_stderr": 0.002, "drop_beaten": True, **RANDOM}
    interrupt(nardy.analyse, MIDDLE, (6, 1), checkpoint=path, **{**job, "target_stderr": 1e-5})
    # That run aimed lower, so it may have gone past the larger target's end.
    with pytest.raises(CheckpointError, match="target_stderr=1e-05"):
        nardy.analyse(MIDDLE, (6, 1), checkpoint=path, **job)
    job.update(target_stderr=None, trials=held(path) + 5000)
    resumed = nardy.analyse(MIDDLE, (6, 1), checkpoint=path, **job)
    assert resumed == nardy.analyse(MIDDLE, (6, 1), **job)
    assert resumed[-1].trials < resumed[0].trials


def test_a_smaller_target_extends_a_finished_run(path):
    for target in (0.05, 0.01):
        job = {"target_stderr": target, **RANDOM}
        assert nardy.rollout(RACE, checkpoint=path, **job) == nardy.rollout(RACE, **job)


def test_a_killed_command_goes_on(cli, path):
    line = ("rollout", RACE, "--policy", "random", "--threads", 1, "--json")
    kill_once_saved(path, *line, "--trials", 10**10)
    line += ("--threads", 2, "--trials", held(path) + 100)
    resumed = cli(*line, "--checkpoint", path)
    assert (resumed.returncode, resumed.stdout) == (0, cli(*line).stdout)


def test_a_full_disk_keeps_the_last_save(path):
    resource = pytest.importorskip("resource")
    JOBS["rollout"](500, checkpoint=path)
    saved, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    assert signal.getsignal(signal.SIGXFSZ) == signal.SIG_IGN
    for room in (8, len(saved) // 2):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
        try:
            with pytest.raises(OSError, match=path.name) as failure:
                JOBS["rollout"](900, checkpoint=path)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert failure.value.errno == errno.EFBIG
        assert (path.read_bytes(), list(path.parent.iterdir())) == (saved, [path])
    assert JOBS["rollout"](900, checkpoint=path) == JOBS["rollout"](900)


def test_it_is_saved_while_the_job_runs(path, monkeypatch):
    monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN_SAVES", 0)
    copy = path.with_name("copy")

    def copy_and_stop(done, total):
        shutil.copy(path, copy)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        JOBS["rollout"](10**9, checkpoint=path, progress=copy_and_stop, threads=1)
    assert JOBS["rollout"](held(copy), checkpoint=copy) == JOBS["rollout"](held(copy))


def refused(path, message, call, *arguments, **options):
    before = path.read_bytes()
    with pytest.raises(CheckpointError, match=message):
        call(*arguments, checkpoint=path, **options)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"position": RACE.swapped()}, "position="),
        ({"seed": 1}, "seed=0, and this job has 1"),
        ({"policy": "greedy"}, "policy="),
        ({"depth": 1}, "depth="),
        ({"truncate": 3}, "truncate="),
        ({"variance_reduction": False}, "variance_reduction="),
        ({"stakes": nardy.Stakes()}, "stakes="),
        ({"trials": 9}, "holds 10 trials, more than the 9 asked for"),
        ({"target_stderr": 0.5}, "target_stderr=None"),
    ],
)
def test_another_job_is_refused(path, change, message):
    job = {"position": CROWDED, "trials": 10, "truncate": 2}
    nardy.rollout(checkpoint=path, **job)
    refused(path, message, nardy.rollout, **{**job, **change})


def test_other_weights_and_behaviour_are_refused(path):
    shipped = nardy.Network.shipped()
    other = nardy.Network.shipped("long", "large")
    result = nardy.rollout(START, trials=10, checkpoint=path)
    refused(path, "other weights", nardy.rollout, START, trials=10, weights=other)
    shipped.save(path.with_name("same"))
    assert (
        nardy.rollout(START, trials=10, checkpoint=path, weights=path.with_name("same")) == result
    )
    header = checkpoint_file.read(path, sums := io.BytesIO())
    header["job"]["behaviour"] += 1
    checkpoint_file.write(path, header, sums)
    refused(path, "behaviour=", nardy.rollout, START, trials=10)


def test_a_second_job_is_refused_while_the_first_runs(path):
    def start_another(*_):
        refused(path, "another job is using", nardy.rollout, RACE, trials=10, **RANDOM)
        attempts.append(1)

    attempts = []
    first = nardy.rollout(RACE, trials=10, checkpoint=path, **RANDOM)
    nardy.rollout(RACE, trials=10, checkpoint=path, progress=start_another, **RANDOM)
    assert attempts
    assert nardy.rollout(RACE, trials=10, checkpoint=path, **RANDOM) == first


def test_other_moves_are_refused(path):
    job = {"trials": 10, "contenders": 1, **RANDOM}
    worst = nardy.analyse(MIDDLE, (6, 1), checkpoint=path, **job)[-1].move
    refused(path, "other positions or moves", nardy.analyse, MIDDLE, (6, 1), include=[worst], **job)
    refused(path, "drop_beaten=", nardy.analyse, MIDDLE, (6, 1), drop_beaten=True, **job)


def test_any_damage_is_refused(path):
    JOBS["rollout"](10, checkpoint=path)
    whole = path.read_bytes()
    for place in range(1, len(whole), 3):
        flipped = whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]
        for damaged in (flipped, whole[:place]):
            path.write_bytes(damaged)
            refused(path, "damaged|not a nardy checkpoint", JOBS["rollout"], 10)
    path.write_bytes(whole.replace(b"checkpoint 1", b"checkpoint 2"))
    refused(path, "version 2 needs a newer nardy", JOBS["rollout"], 10)


def test_what_cannot_be_kept_is_refused_at_once(path):
    with pytest.raises(nardy.InvalidArgumentError, match="evaluator"):
        nardy.rollout(RACE, evaluator=len, checkpoint=path)
    with pytest.raises(nardy.InvalidArgumentError, match="checkpoint is an option of rollouts"):
        nardy.analyse(RACE, (6, 5), checkpoint=path)
    with pytest.raises(FileNotFoundError, match=r"job\.ckpt"):
        JOBS["rollout"](10**11, checkpoint=path / "job.ckpt")
    assert not path.exists()


@pytest.mark.parametrize("version", [1])
def test_a_stored_checkpoint_still_opens(version, path):
    shutil.copy(SAMPLES / f"checkpoint-{version}.ckpt", path)
    stored = path.read_bytes()
    assert JOBS["analyse"](2000, checkpoint=path) == JOBS["analyse"](2000)
    assert path.read_bytes() == stored
    assert JOBS["analyse"](4000, checkpoint=path) == JOBS["analyse"](4000)


def test_the_duel_command_keeps_a_checkpoint(cli, tmp_path):
    line, path = ("duel", "greedy", "random", "--no-variance-reduction"), tmp_path / "duel.ckpt"
    cli(*line, "--games", 4, "--checkpoint", path)
    assert cli(*line, "--games", 2, "--checkpoint", path).returncode == 2
    assert cli(*line, "--games", 8, "--checkpoint", path).stdout == cli(*line, "--games", 8).stdout
