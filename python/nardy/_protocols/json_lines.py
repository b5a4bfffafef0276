"""nardy's own protocol: a JSON object a line, for one client on a pair of file descriptors.

One thread reads, so that a `stop` acts at once. One runs the rollouts and reviews, and one the deep
searches. The main thread, which Ctrl-C reaches, answers all else in order.
"""

import errno
import os
import select
from collections import deque
from contextlib import suppress
from functools import partial
from itertools import chain
from threading import Condition, Lock, Thread
from typing import NamedTuple

from nardy._core import Exchange, Service
from nardy._protocols.backlog import Backlog
from nardy._protocols.command import Id, finish, reply
from nardy._protocols.lines import MAX_LINE_BYTES, batches_of_lines

MAX_UNANSWERED = 10_000

_PULSE_SECONDS = 0.2

_Queue = dict[Exchange, None]  # In order. The first is being worked on.


class _Stop(NamedTuple):
    """A `stop` that has been read, with the ids that it has stopped so far."""

    target: Id
    stopped: list[Id]

    def apply_to(self, request: Exchange) -> None:
        if not request.stopped and self.target in (None, request.id):
            request.stop()
            self.stopped.append(request.id)


class Server:
    def __init__(self, source: int, sink: int, service: Service) -> None:
        self._source, self._sink, self._service = source, sink, service
        self._backlog = Backlog()
        self._unwritten: list[bytes] = []  # Quick replies go out together.
        self._writing = Lock()
        self._changed = Condition()  # It guards the rest.
        self._stops: deque[_Stop] = deque()  # Those that the main thread has not come to.
        self._queues: dict[str, _Queue] = {"main": {}, "deep_search": {}, "job": {}}

    def run(self) -> None:
        """Returns once the input has ended and every request has its reply."""
        Thread(target=self._read, daemon=True).start()
        for pace in ("deep_search", "job"):
            Thread(target=self._work_through, args=(self._queues[pace],), daemon=True).start()
        try:
            while (lines := self._backlog.take(_PULSE_SECONDS)) is not None:
                for line in lines:
                    self._take(self._service.read(line, ""))
                self._flush()
            for queue in self._queues.values():
                self._wait_for_room(queue, 1)
        finally:
            self._stop(_Stop(None, []))

    def _take(self, request: Exchange) -> None:
        if request.name == "stop":
            with self._changed:
                self._drop_stopped()
                result = {"stopped": self._stops.popleft().stopped}
            self._unwritten.append(reply(request.id, result=result))
        elif request.error or (request.pace == "instant" and not self._stops):
            self._unwritten.append(request.finish(None))
        # A client can tell a reply without an id only by its place.
        elif request.pace == "job" or (request.pace == "deep_search" and request.id is not None):
            self._enter(request, self._queues[request.pace])
        else:
            self._enter(request, self._queues["main"])
            self._answer(request, self._queues["main"])

    def _enter(self, request: Exchange, queue: _Queue) -> None:
        self._wait_for_room(queue, MAX_UNANSWERED)
        with self._changed:
            for stop in self._stops:  # They have been read, but come later.
                stop.apply_to(request)
            queue[request] = None
            self._changed.notify_all()

    def _wait_for_room(self, queue: _Queue, size: int) -> None:
        self._flush()
        while len(queue) >= size:
            with self._changed:
                self._changed.wait_for(lambda: len(queue) < size, _PULSE_SECONDS)
                if self._stops:  # One behind a full queue must not wait for the room that it makes.
                    self._drop_stopped()
            self._flush()

    def _drop_stopped(self) -> None:
        for queue in self._queues.values():
            for waiting in (each for each in list(queue)[1:] if each.stopped):
                del queue[waiting]
                self._unwritten.append(waiting.finish(None))

    def _flush(self) -> None:
        lines, self._unwritten = self._unwritten, []
        self._write(b"\n".join(lines))

    # Any thread may call the rest.

    def _write(self, line: bytes) -> None:
        """Without a line it still raises if the client is gone, since a rollout may take hours."""
        if line:
            data = memoryview(line + b"\n")
            with self._writing:
                # Unbuffered, so that nothing is left to flush to a stalled client at exit.
                while data:
                    data = data[os.write(self._sink, data) :]
        elif hasattr(select, "poll"):  # Not on Windows.
            poll = select.poll()
            poll.register(self._sink, select.POLLERR | select.POLLHUP)
            if any(events & (select.POLLERR | select.POLLHUP) for _, events in poll.poll(0)):
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))

    def _stop(self, stop: _Stop) -> None:
        """It acts now, and on the lines before it as they come. It is answered in its turn."""
        with self._changed:
            self._stops.append(stop)
            for request in chain(*self._queues.values()):
                stop.apply_to(request)

    def _read(self) -> None:
        with suppress(OSError):  # As when a terminal hangs up.
            for batch in batches_of_lines(partial(os.read, self._source)):
                # Without their ends, so that both threads take the same lines for a `stop`.
                bare = (line.partition(b"\n")[0] for line in batch)
                lines = [line for line in bare if line.strip() or len(line) > MAX_LINE_BYTES]
                # The word may be spelled with escapes.
                for line in (line for line in lines if b"stop" in line or b"\\u" in line):
                    if (request := self._service.read(line, "")).name == "stop":
                        self._stop(_Stop(request.fields().get("request"), []))
                self._backlog.put(lines)
        self._backlog.end()

    def _work_through(self, queue: _Queue) -> None:
        while True:
            with self._changed:
                request = next(iter(self._changed.wait_for(lambda: queue)))
            with suppress(OSError):  # The main thread finds the client gone too.
                self._answer(request, queue)

    def _answer(self, request: Exchange, queue: _Queue) -> None:
        try:
            self._write(finish(request, self._write)[0])
        finally:
            with self._changed:
                del queue[request]
                self._changed.notify_all()
