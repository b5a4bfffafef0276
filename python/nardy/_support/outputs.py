"""The guard that a command passes, before its work, for each file that it means to write."""

import os
import stat
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from nardy._support.errors import InvalidArgumentError, NardyError
from nardy._support.files import check_writable, holds_data, real_path


def check_output(path: Path, is_own: Callable[[Path], bool], *, force: bool) -> None:
    """Raises unless `path` can be written, and writing it would lose nothing.

    `is_own` says whether a file that is there holds only results that this job writes again.
    It may raise a NardyError for a file that it cannot read.
    """
    check_writable(path)
    if force or not holds_data(path):
        return
    with suppress(NardyError):
        if is_own(path):
            return
    raise InvalidArgumentError(
        f"this would replace {path}, which holds something else: name a new file, or give --force"
    )


def holds(path: Path, data: bytes) -> bool:
    return path.stat().st_size == len(data) and path.read_bytes() == data


def check_distinct(paths: Mapping[str, Path | None]) -> None:
    """No two of these options may name one file, even with --force."""
    given = [(option, _identity(path)) for option, path in paths.items() if path is not None]
    for (first, one), (second, other) in combinations(given, 2):
        if one == other:
            raise InvalidArgumentError(f"{first} and {second} must be different files")


def _identity(path: Path) -> object:
    """The same for every way to reach a file: by a link, or as standard input."""
    with suppress(OSError, ValueError):
        status = os.fstat(sys.stdin.fileno()) if str(path) == "-" else path.stat()
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return real_path(path)
