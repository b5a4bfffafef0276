"""The checkpoint of a job whose work comes in pieces: each finished piece is a line of JSON."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import IO, Any

from nardy._support.errors import CheckpointError
from nardy._support.files import StrPath, blaming, is_special, printable
from nardy._support.json_input import load_json
from nardy._support.lock import locked

_VERSION = 1
MARK = b"nardy journal "
_SECONDS_BETWEEN_SYNCS = 2.0
_DIGEST = re.compile("[0-9a-f]{32,}")


class Journal:
    """Hands back the pieces that it holds, in their order, and keeps the ones after those."""

    def __init__(self, path: StrPath, file: IO[bytes]) -> None:
        self._path, self._file = path, file
        self._due = monotonic() + _SECONDS_BETWEEN_SYNCS
        self._named: dict[str, Any] = {}

    def named(self, name: str, work: Callable[[], Any]) -> Any:
        """The piece of this name, for a job whose pieces may come in any order."""
        while name not in self._named:
            match self.next(lambda: [name, work()]):
                case [str(found), piece]:
                    self._named[found] = piece
                case _:
                    raise CheckpointError(f"{self._path}: damaged: a line has no name")
        return self._named[name]

    def next(self, work: Callable[[], Any]) -> Any:
        """The next piece, as JSON holds it."""
        line = self._file.readline()
        if line.endswith(b"\n"):
            try:
                return load_json(line.decode())
            except ValueError:
                raise CheckpointError(f"{self._path}: damaged: a line is not JSON") from None
        self._file.seek(-len(line), os.SEEK_CUR)  # A job that was killed may leave half a line.
        text = json.dumps(work())
        with blaming(self._path):
            self._file.truncate()
            self._file.write(f"{text}\n".encode())
            self._file.flush()
            if monotonic() >= self._due:
                os.fsync(self._file.fileno())
                self._due = monotonic() + _SECONDS_BETWEEN_SYNCS
        return json.loads(text)


@contextmanager
def journal(path: StrPath, job: Mapping[str, object]) -> Iterator[Journal]:
    """`job` is all that decides the pieces. Raises CheckpointError if the file is another job's."""
    if is_special(Path(path)):
        raise CheckpointError(f"{path}: a checkpoint must be a regular file")
    described = json.dumps(job, default=str)
    with locked(path), Path(path).open("a+b") as file:
        file.seek(0)
        if first := file.readline(100):
            _check_header(path, first, file.readline(1 << 20), json.loads(described))
        else:
            with blaming(path):
                file.write(b"%s%d\n%s\n" % (MARK, _VERSION, described.encode()))
                file.flush()
        yield Journal(path, file)


def _check_header(path: StrPath, first: bytes, second: bytes, ours: dict[str, Any]) -> None:
    if not first.startswith(MARK):
        raise CheckpointError(f"{path}: this file is not the checkpoint of a search or a review")
    if first != b"%s%d\n" % (MARK, _VERSION):
        raise CheckpointError(f"{path}: this checkpoint needs a newer nardy")
    try:
        theirs = dict(load_json(second.decode()))
    except (ValueError, TypeError):
        raise CheckpointError(f"{path}: damaged: its header cannot be read") from None
    for name in {**ours, **theirs}:
        if (then := theirs.get(name)) != (now := ours.get(name)):
            reason = f"it was made with {name}={then!r}, and this job has {now!r}"
            if _DIGEST.fullmatch(str(now)):
                reason = f"its {name} and this job's differ, so name a new one"
            raise CheckpointError(
                f"{path}: this job cannot use the checkpoint: {printable(reason[:400])}"
            )
