"""Keeps two jobs from writing one checkpoint, record or training run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nardy._support.errors import CheckpointError
from nardy._support.files import StrPath, blaming


@contextmanager
def locked(
    path: StrPath, what: str = "checkpoint", waiting: Callable[[], object] | None = None
) -> Iterator[None]:
    """The system holds the lock, so it ends with the process, however that ends.

    If another job has it, this one is refused, or else calls `waiting` and waits its turn.
    """
    from filelock import FileLock, Timeout  # Slow to import, and most jobs have no checkpoint.

    target = Path(path).resolve()
    lock_path = target.with_name(f".{target.name[:200]}.lock")
    lock = FileLock(lock_path, timeout=0, thread_local=False)
    with blaming(path):
        target.parent.stat()  # Or the lock would make a folder whose name is a slip.
        try:
            lock.acquire()
        except Timeout:
            if waiting is None:
                raise CheckpointError(f"{path}: another job is using this {what}") from None
            waiting()
            lock.acquire(timeout=-1)
    try:
        yield
    finally:
        with suppress(OSError):
            lock_path.unlink()
        lock.release()
