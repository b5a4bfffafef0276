"""Another program that answers in JSON lines, with one process for each thread that asks."""

import json
import subprocess
import weakref
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from nardy._support.errors import PlayerError

_LONGEST_LINE = 1 << 20
_SECONDS_TO_EXIT = 1.0


class Programs:
    """Processes start when they are first needed, and end with `close`, or with this object."""

    def __init__(self, command: tuple[str, ...], timeout: float) -> None:
        self.command, self._timeout = command, timeout
        self._idle: list[_Process] = []
        weakref.finalize(self, _close_all, self._idle)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.command, self._timeout)

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        """The reply's result. Raises PlayerError, whose message says what the program did."""
        try:
            process = self._idle.pop()
        except IndexError:
            process = _Process(self.command)
        try:
            result = process.ask(request, self._timeout)
        except BaseException:
            process.close(patience=0)
            raise
        self._idle.append(process)
        return result

    def close(self) -> None:
        _close_all(self._idle)


class _Process:
    def __init__(self, command: tuple[str, ...]) -> None:
        try:
            self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except (OSError, ValueError) as error:
            raise PlayerError(f"could not be started ({error})", code="player_crashed") from None
        assert self._child.stdin is not None
        self._requests, self._ids = self._child.stdin, count(1)
        self._replies: SimpleQueue[dict[str, Any] | None] = SimpleQueue()
        Thread(target=_read, args=(self._child.stdout, self._replies), daemon=True).start()

    def ask(self, request: dict[str, Any], timeout: float) -> dict[str, Any]:
        number = next(self._ids)
        with suppress(OSError):  # It has ended, as its output will show.
            self._requests.write(json.dumps({"id": number, **request}).encode() + b"\n")
            self._requests.flush()
        try:
            reply = self._replies.get(timeout=timeout)
        except Empty:
            cause = f"wrote no line of JSON with a `result` in {timeout:g} s"
            raise PlayerError(cause, code="player_timed_out") from None
        if reply is None:
            self.close()
            raise PlayerError(f"ended with status {self._child.returncode}", code="player_crashed")
        if reply.get("id") not in (None, number) or not isinstance(reply.get("result"), dict):
            raise PlayerError(f"replied {json.dumps(reply):.300}", code="bad_reply")
        return dict(reply["result"])

    def close(self, patience: float = _SECONDS_TO_EXIT) -> None:
        with suppress(OSError):
            self._requests.close()
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(patience)
        self._child.kill()
        self._child.wait()


def _read(output: IO[bytes], replies: SimpleQueue[dict[str, Any] | None]) -> None:
    """Passes over whatever else a program prints, such as a greeting."""
    with output:
        while line := output.readline(_LONGEST_LINE):
            with suppress(ValueError, RecursionError):
                if isinstance(reply := json.loads(line), dict) and reply.keys() & {
                    "result",
                    "error",
                }:
                    replies.put(reply)
    replies.put(None)


def _close_all(processes: list[_Process]) -> None:
    while processes:
        processes.pop().close()
