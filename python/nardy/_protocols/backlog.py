"""The lines that wait their turn. Many go to disk, so that a `stop` behind them is still read."""

from tempfile import SpooledTemporaryFile
from threading import Condition

_IN_MEMORY_BYTES = 1 << 22
_MOST_BYTES = 1 << 30
_BYTES_AT_ONCE = 1 << 16


class Backlog:
    """A queue of lines from one thread to another."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115 - `take` closes it.
        self._changed = Condition()
        self._taken = self._written = 0
        self._ended = False

    def put(self, lines: list[bytes]) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._written < _MOST_BYTES)
            self._file.seek(self._written)
            self._written += self._file.write(b"".join(each + b"\n" for each in lines))
            self._changed.notify()

    def end(self) -> None:
        with self._changed:
            self._ended = True
            self._changed.notify()

    def take(self, seconds: float) -> list[bytes] | None:
        """The next lines, if any come in so long. None once the last has been taken."""
        with self._changed:
            self._changed.wait_for(lambda: self._ended or self._written, seconds)
            if self._ended and not self._written:
                self._file.close()
                return None
            self._file.seek(self._taken)
            data = self._file.read(min(self._written - self._taken, _BYTES_AT_ONCE))
            if data and not data.endswith(b"\n"):
                data += self._file.readline()
            self._taken += len(data)
            if self._taken == self._written:
                self._taken = self._written = 0
                self._changed.notify()
            return data.split(b"\n")[:-1]
