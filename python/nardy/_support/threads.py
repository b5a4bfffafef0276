"""The `threads=` option."""

from nardy import _core
from nardy._support.checks import integer

MAX_THREADS = 4096


def thread_count(threads: int | None) -> int:
    """None is every core that this process may use."""
    return _core.usable_cores() if threads is None else integer("threads", threads, 1, MAX_THREADS)
