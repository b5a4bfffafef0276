"""Keeps a fork from falling within work that another thread does on first use.

The child would inherit a half-made module and its lock, with no thread to finish it, and hang.
"""

import os
import sys
import time
from _thread import RLock  # Far quicker to import than threading.
from types import FrameType

_PATIENCE_SECONDS = 10  # The import might itself be waiting for the thread that forks.

no_fork = RLock()


def _imports_for_nardy(frame: FrameType | None) -> bool:
    importing = False
    while frame is not None:
        if importing and frame.f_globals.get("__name__", "").partition(".")[0] == "nardy":
            return True
        importing |= frame.f_code.co_filename == "<frozen importlib._bootstrap>"
        frame = frame.f_back
    return False


def _wait_for_imports() -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while any(map(_imports_for_nardy, sys._current_frames().values())):
        if time.monotonic() > deadline:
            return
        time.sleep(0.001)


def guard_forks() -> None:
    if hasattr(os, "register_at_fork"):
        # The hooks that come before a fork run from the last to the first.
        os.register_at_fork(before=_wait_for_imports)
        os.register_at_fork(
            before=no_fork.acquire, after_in_parent=no_fork.release, after_in_child=no_fork.release
        )
