"""Small jobs, and ways to break them off."""

import subprocess
import time

import pytest

import nardy
from dask_cluster import process

RACE = nardy.Position.parse("checkers=3 14 9 5 vs 13 8 7")
MIDDLE = nardy.Position.parse("checkers=4 22 11 9 5 vs 19 12 8 6")
# For the network, which would spend its time solving the two above exactly.
CROWDED = nardy.Position.parse("9:2 3:3 2:4 vs 8:2 3:3 1:4")
RANDOM = {"policy": "random", "seed": 7}


def interrupt(call, *arguments, **options):
    """Presses Ctrl-C once a call has played some trials, and returns how many it reported."""
    seen = []

    def press(done, total):
        if done:
            assert done < total, "the job is too short to interrupt"
            seen.append(done)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        call(*arguments, progress=press, **options)
    return seen[0]


def kill_once_saved(checkpoint, *arguments):
    """Runs a command line until its checkpoint appears, and then sends SIGKILL."""
    words = ["nardy", *arguments, "--checkpoint", checkpoint]
    with process(*words, stdout=subprocess.DEVNULL) as child:
        while not checkpoint.exists() and child.poll() is None:
            time.sleep(0.02)
        assert child.poll() is None, "the job ended before it could be killed"
