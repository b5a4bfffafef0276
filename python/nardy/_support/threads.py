"""The `threads=` option."""

from nardy import _core
from nardy._support.checks import integer


def thread_count(threads: int | None) -> int:
    """None is every core that this process may use."""
    return (
        _core.usable_cores()
        if threads is None
        else integer("threads", threads, 1, _core.MOST_THREADS)
    )
