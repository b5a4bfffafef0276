"""Serving one client on a pair of file descriptors.

One thread reads, so that a `stop` acts at once. Another runs the rollouts and reviews. The main
thread, which Ctrl-C reaches, answers all else in order.
"""

import errno
import os
import select
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Condition, Lock, Thread

from nardy import _core
from nardy._protocols.command import finish
from nardy._protocols.json_lines.backlog import Backlog
from nardy._protocols.lines import MAX_LINE_BYTES, batches_of_lines, refuse_overlong
from nardy._protocols.messages import Id, Pace, Stopped, error_reply, reply
from nardy._protocols.server_options import ServerOptions
from nardy._support.errors import NardyError

MAX_UNANSWERED = 10_000

_PULSE_SECONDS = 0.2


@dataclass(eq=False)
class _Request:
    exchange: _core.Exchange
    stopped: bool = False


@dataclass
class _Stop:
    """A `stop` that has been read, with the ids that it has met so far."""

    target: Id
    stopped: list[Id] = field(default_factory=list)

    def meet(self, request: _Request) -> None:
        if not request.stopped and self.target in (None, request.exchange.id):
            request.stopped = True
            self.stopped.append(request.exchange.id)


def serve(source: int, sink: int, settings: ServerOptions) -> None:
    """Returns once the input has ended and every request has its reply."""
    _Server(source, sink, settings.service()).run()


class _Server:
    def __init__(self, source: int, sink: int, service: _core.Service) -> None:
        self._source, self._sink, self._service = source, sink, service
        self._backlog = Backlog()
        self._unwritten: list[bytes] = []  # Quick replies go out together.
        self._writing = Lock()

        self._changed = Condition()  # It guards the rest.
        self._stops: deque[_Stop] = deque()  # Those that the main thread has not come to.
        self._jobs: deque[_Request] = deque()  # Those that wait.
        self._running: dict[_Request, None] = {}
        self._stopped: list[_Request] = []  # Jobs that were stopped as they waited.

    def run(self) -> None:
        Thread(target=self._read, daemon=True).start()
        Thread(target=self._run_jobs, daemon=True).start()
        try:
            while (lines := self._backlog.take(_PULSE_SECONDS)) is not None:
                for line in lines:
                    self._take(line)
                self._flush()
            while self._jobs or self._running:
                self._wait()
        finally:
            with self._changed:
                self._stop(_Stop(None))

    def _take(self, line: bytes) -> None:
        if len(line) >= MAX_LINE_BYTES:
            try:
                refuse_overlong(line + b"\n")
            except NardyError as error:
                self._unwritten.append(error_reply(None, error))
                return
        exchange = self._service.read(line, "")
        if exchange.name == "stop":
            with self._changed:
                stopped = self._stops.popleft().stopped
            self._unwritten.append(reply(exchange.id, result={"stopped": stopped}))
        elif exchange.error or (exchange.pace == Pace.INSTANT and not self._stops):
            self._unwritten.append(exchange.finish(None))
        elif exchange.pace == Pace.JOB:
            while len(self._jobs) >= MAX_UNANSWERED:
                self._wait()
            self._enter(_Request(exchange), self._jobs.append)
        else:
            self._flush()
            if self._enter(request := _Request(exchange), self._running.setdefault):
                self._work(request)

    def _enter(self, request: _Request, add: Callable[[_Request], object]) -> bool:
        """False if a `stop` that has been read, but comes later, is meant for it."""
        with self._changed:
            for stop in self._stops:
                stop.meet(request)
            if request.stopped:
                self._unwritten.append(error_reply(request.exchange.id, Stopped()))
                return False
            add(request)
            self._changed.notify_all()
            return True

    def _wait(self) -> None:
        self._flush()
        with self._changed:
            if not self._stopped and (self._jobs or self._running):
                self._changed.wait(_PULSE_SECONDS)
        self._flush()

    def _flush(self) -> None:
        with self._changed:
            stopped, self._stopped = self._stopped, []
        lines = [error_reply(each.exchange.id, Stopped()) for each in stopped] + self._unwritten
        self._unwritten = []
        self._write(*lines)

    # Any thread may call the rest.

    def _write(self, *lines: bytes) -> None:
        if not lines:
            _require_reader(self._sink)
            return
        data = memoryview(b"\n".join((*lines, b"")))
        with self._writing:
            # Unbuffered, so that nothing is left to flush to a stalled client at exit.
            while data:
                data = data[os.write(self._sink, data) :]

    def _stop(self, stop: _Stop) -> None:
        for request in (*self._running, *self._jobs):
            stop.meet(request)
        self._stopped += (job for job in self._jobs if job.stopped)
        waiting = [job for job in self._jobs if not job.stopped]
        self._jobs.clear()
        self._jobs += waiting
        self._changed.notify_all()

    def _read(self) -> None:
        with suppress(OSError):  # As when a terminal hangs up.
            for batch in batches_of_lines(partial(os.read, self._source)):
                # Without their ends, so that both threads take the same lines for a `stop`.
                bare = (line.partition(b"\n")[0] for line in batch)
                lines = [line for line in bare if line.strip() or len(line) >= MAX_LINE_BYTES]
                for line in lines:
                    # The word may be spelled with escapes.
                    if (b"stop" in line or b"\\u" in line) and len(line) < MAX_LINE_BYTES:
                        self._note_stop(self._service.read(line, ""))
                self._backlog.put(lines)
        self._backlog.end()

    def _note_stop(self, exchange: _core.Exchange) -> None:
        """It acts now, and on the lines before it as they come. It is answered in its turn."""
        if exchange.name == "stop":
            with self._changed:
                self._stops.append(_Stop(exchange.fields().get("request")))
                self._stop(self._stops[-1])

    def _run_jobs(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs)
                self._running[job := self._jobs[0]] = None
                self._jobs.popleft()
            with suppress(OSError):  # The main thread finds the client gone too.
                self._work(job)

    def _work(self, request: _Request) -> None:
        def listen(line: bytes) -> None:
            if request.stopped:
                raise Stopped
            self._write(*filter(None, [line]))

        try:
            answer = finish(request.exchange, self._service, listen)[0]
            self._write(error_reply(request.exchange.id, Stopped()) if request.stopped else answer)
        except OSError:
            raise
        except Exception as error:  # A fault in one of Python's readers.
            self._write(error_reply(request.exchange.id, error))
        finally:
            with self._changed:
                del self._running[request]
                self._changed.notify_all()


def _require_reader(sink: int) -> None:
    """Raises if the client is gone, since a rollout may go hours without a write."""
    if hasattr(select, "poll"):  # Not on Windows.
        poll = select.poll()
        poll.register(sink, select.POLLERR | select.POLLHUP)
        if any(events & (select.POLLERR | select.POLLHUP) for _, events in poll.poll(0)):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))
