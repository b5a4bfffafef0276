import os
import signal
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from nardy import _cli

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("compare_with_reference")
# A shell starts a background job with SIGINT ignored, and each child would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Each core has its worker already, and PyTorch's threads would spin while they wait for one.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture
def cli(capsys):
    """Runs a `nardy` command line in this process."""

    def run(*arguments):
        words = [str(argument) for argument in arguments]
        status = _cli.run(words)
        return subprocess.CompletedProcess(words, status, *capsys.readouterr())

    return run


@pytest.fixture
def python():
    """Runs a fresh interpreter, and returns what it printed."""

    def run(code):
        return subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60).strip()

    return run
