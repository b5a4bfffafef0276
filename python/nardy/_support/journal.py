"""The checkpoint of a job whose work comes in pieces, each of which is a line of the file.

    nardy journal 2
    {"task": "cube", "depth": 2}
    9f86d081884c7d65 ["the name of a piece", "the piece, as any JSON"]

The checksum covers the job and the rest of its line. A piece that is missing or fails it is simply
worked out again. Version 1 had bare JSON lines, which stay in the file when it is upgraded.
"""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any

from nardy._support.errors import CheckpointError
from nardy._support.files import (
    StrPath,
    atomic_write,
    blaming,
    holds_data,
    is_special,
    printable,
    replacing,
)
from nardy._support.json_input import load_json
from nardy._support.lock import locked

MARK = b"nardy journal "
_FIRST_LINES = (MARK + b"1\n", MARK + b"2\n")
_CHECKSUM_DIGITS = 16
_LONGEST_HEADER = 1 << 20
_SECONDS_BETWEEN_SYNCS = 2.0
_FEWEST_TO_COMPACT = 1000  # Lines that later ones have replaced.
_DIGEST = re.compile("[0-9a-f]{32,}")


class Journal:
    """Keeps pieces by name. The job and a piece's name must together hold all that decides it.

    Attributes:
        unchecked: The JSON lines of version 1, in their order. Nothing vouches for them, so a job
            must test one before it keeps it.
    """

    def __init__(self, path: StrPath, job: bytes) -> None:
        self.path, self._job = path, job
        self._due = monotonic() + _SECONDS_BETWEEN_SYNCS
        self._open()

    def __contains__(self, name: str) -> bool:
        return name in self._offsets

    def __getitem__(self, name: str) -> Any:
        return json.loads(self._line(name)[_CHECKSUM_DIGITS:])[1]

    def named(self, name: str, work: Callable[[], Any]) -> Any:
        """The piece of this name, as JSON holds it. `work` makes it if it is not yet kept."""
        if name not in self:
            self.keep(name, work())
        return self[name]

    def keep(self, name: str, piece: object) -> None:
        """The piece takes the place of any earlier one of its name."""
        entry = json.dumps([name, piece]).encode()
        with blaming(self.path):
            self._file.seek(self._end)
            self._file.write(line := b"%s %s\n" % (self._checksum(entry), entry))
            self._file.truncate()
            self._add(name, line)
            if monotonic() >= self._due:
                os.fsync(self._file.fileno())
                self._due = monotonic() + _SECONDS_BETWEEN_SYNCS
            if self._replaced > max(len(self._offsets), _FEWEST_TO_COMPACT):
                self._compact()

    def close(self) -> None:
        with blaming(self.path):
            self._file.close()

    def _open(self) -> None:
        self._file = file = Path(self.path).open("r+b")  # noqa: SIM115
        file.write(_FIRST_LINES[-1])
        file.readline()
        self.unchecked: list[Any] = []
        self._offsets: dict[str, int] = {}
        self._end, self._replaced = file.tell(), 0
        # A job that was killed may leave half a line, which the next piece overwrites.
        while (line := file.readline()).endswith(b"\n"):
            checksum, _, entry = line.rstrip().partition(b" ")
            if checksum == self._checksum(entry):
                self._add(json.loads(entry)[0], line)
                continue
            self._end += len(line)
            with suppress(ValueError):
                self.unchecked.append(load_json(line.decode()))

    def _add(self, name: str, line: bytes) -> None:
        self._replaced += name in self
        self._offsets[name], self._end = self._end, self._end + len(line)

    def _line(self, name: str) -> bytes:
        self._file.seek(self._offsets[name])
        return self._file.readline()

    def _compact(self) -> None:
        with replacing(self.path) as file:
            file.writelines([_FIRST_LINES[-1], self._job + b"\n"])
            file.writelines(map(self._line, self._offsets))
            self._file.close()
        self._open()

    def _checksum(self, entry: bytes) -> bytes:
        return hashlib.sha256(self._job + entry).hexdigest()[:_CHECKSUM_DIGITS].encode()


@contextmanager
def journal(path: StrPath, job: Mapping[str, object]) -> Iterator[Journal]:
    """Raises CheckpointError if the file was begun with another value for a field of `job`."""
    if is_special(Path(path)):
        raise CheckpointError(f"{path}: a checkpoint must be a regular file")
    described = json.dumps(job, default=str).encode()
    with locked(path):
        begun = begun_job(path)
        for name, now in json.loads(described).items():
            if (then := begun.get(name, now)) != now:
                reason = f"it was made with {name}={then!r}, and this job has {now!r}"
                if _DIGEST.search(str(now)):
                    reason = f"its {name} and this job's differ, so name a new one"
                raise refusal(path, reason)
        if not begun:
            atomic_write(path, _FIRST_LINES[-1] + described + b"\n")
        with closing(Journal(path, described)) as opened:
            yield opened


def refusal(path: StrPath, reason: str) -> CheckpointError:
    return CheckpointError(f"{path}: this job cannot use the checkpoint: {printable(reason[:400])}")


def begun_job(path: StrPath) -> dict[str, Any]:
    """The job that the file was begun for, or nothing if it is missing or empty."""
    if not holds_data(Path(path)):
        return {}
    with Path(path).open("rb") as file:
        first, second = file.readline(_LONGEST_HEADER), file.readline(_LONGEST_HEADER)
    if not first.startswith(MARK):
        raise CheckpointError(f"{path}: this file is not the checkpoint of a file or a review")
    if first not in _FIRST_LINES:
        raise CheckpointError(f"{path}: this checkpoint needs a newer nardy")
    with suppress(ValueError, TypeError):
        if second.endswith(b"\n") and "task" in (job := dict(load_json(second.decode()))):
            return job
    raise CheckpointError(f"{path}: damaged: its header cannot be read")
