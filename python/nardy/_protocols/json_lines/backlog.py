"""The lines that wait their turn. Many go to disk, so that a `stop` behind them is still read."""

import struct
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from threading import Condition

_IN_MEMORY_BYTES = 1 << 22
_MOST_BYTES = 1 << 30
_LENGTH = struct.Struct("I")


class Backlog:
    """A queue from one thread to another."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115 - `take` closes it.
        self._changed = Condition()
        self._taken = self._written = 0
        self._ended = False

    def put(self, line: bytes) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._written < _MOST_BYTES)
            self._file.seek(self._written)
            self._written += self._file.write(_LENGTH.pack(len(line)) + line)
            self._changed.notify()

    def end(self) -> None:
        with self._changed:
            self._ended = True
            self._changed.notify()

    def take(self) -> Iterator[bytes]:
        with self._file:
            while line := self._next():
                yield line

    def _next(self) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: self._ended or self._written)
            if not self._written:
                return b""
            self._file.seek(self._taken)
            line = self._file.read(*_LENGTH.unpack(self._file.read(_LENGTH.size)))
            self._taken += _LENGTH.size + len(line)
            if self._taken == self._written:
                self._taken = self._written = 0
                self._changed.notify()
            return line
