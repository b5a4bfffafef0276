"""Serving one client on a pair of file descriptors.

One thread reads, one hands on what was read, one rolls out, and one does all else, so that `stop`
and quick questions never wait. They tell the main thread through a queue. It alone keeps the books
and writes, which leaves it the only one that can be held up by the client, and the one that Ctrl-C
reaches.
"""

import errno
import os
import select
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread

from nardy._protocols.commands import Context, perform
from nardy._protocols.json_lines.backlog import Backlog
from nardy._protocols.lines import MAX_LINE_BYTES, lines, refuse_overlong
from nardy._protocols.messages import Id, Stopped, decode, error_reply, id_of, read_command, reply
from nardy._protocols.requests import COMMANDS, Command, Stop
from nardy._protocols.settings import Settings
from nardy._support.checks import choice
from nardy._support.errors import NardyError

MAX_UNANSWERED = 10_000

_PULSE_SECONDS = 0.2


_SCHEMAS: dict[str, type[Command]] = {**COMMANDS, "stop": Stop}


@dataclass(eq=False)
class _Job:
    id: Id
    request: Command | NardyError
    stopped: bool = False
    work: Future[None] | None = None

    @classmethod
    def of(cls, line: bytes) -> "_Job":
        data = {}
        try:
            refuse_overlong(line)
            data = decode(line)
            choice("command", name := data.pop("command", None) or "", list(_SCHEMAS))
            return cls(id_of(data), read_command(name, _SCHEMAS[name], data))
        except NardyError as error:
            return cls(id_of(data), error)


@dataclass
class _Stopping:
    """A `stop` that has been read, with the ids that it has met so far."""

    target: Id
    stopped: list[Id] = field(default_factory=list)


def serve(source: int, sink: int, settings: Settings) -> None:
    """Returns once the input has ended and every request has its reply."""
    _Server(source, sink, settings).run()


class _Server:
    def __init__(self, source: int, sink: int, settings: Settings) -> None:
        self._source, self._sink, self._settings = source, sink, settings
        self._events: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._room = Semaphore(MAX_UNANSWERED)
        self._rollouts, self._others = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._jobs: dict[_Job, None] = {}  # Those that have no reply yet, in order.
        self._backlog = Backlog()
        self._stops: deque[_Stopping] = deque()  # Those that are still in the backlog.
        self._reading = True

    def run(self) -> None:
        Thread(target=self._read, daemon=True).start()
        Thread(target=self._hand_on, daemon=True).start()
        try:
            while self._reading or self._jobs:
                try:
                    self._events.get(timeout=_PULSE_SECONDS)()
                except Empty:
                    _require_reader(self._sink)
        finally:
            self._stop(_Stopping(None), self._jobs)
            self._rollouts.shutdown(cancel_futures=True)
            self._others.shutdown(cancel_futures=True)

    def _note_stop(self, request: Stop) -> None:
        """It acts now, and on the lines before it as they come. It is answered in its turn."""
        self._stops.append(_Stopping(request.request))
        self._stop(self._stops[-1], self._jobs)

    def _accept(self, line: bytes) -> None:
        job = _Job.of(line)
        self._jobs[job] = None
        if isinstance(job.request, Stop):
            answer = reply(job.id, result={"stopped": self._stops.popleft().stopped})
            self._others.submit(self._events.put, partial(self._finish, job, answer))
            return
        is_slow = isinstance(job.request, Command) and job.request.pace == "job"
        job.work = (self._rollouts if is_slow else self._others).submit(self._work, job)
        for stop in self._stops:
            self._stop(stop, [job])

    def _stop(self, stop: _Stopping, jobs: Iterable[_Job]) -> None:
        for job in jobs:
            is_work = not isinstance(job.request, Stop | NardyError)
            if is_work and not job.stopped and stop.target in (None, job.id):
                job.stopped = True
                stop.stopped.append(job.id)
                if job.work and job.work.cancel():
                    self._events.put(partial(self._finish, job, b""))

    def _finish(self, job: _Job, answer: bytes) -> None:
        self._write(error_reply(job.id, Stopped()) if job.stopped else answer)
        del self._jobs[job]
        self._room.release()

    def _end_input(self) -> None:
        self._reading = False

    def _write(self, data: bytes) -> None:
        # Unbuffered, so that nothing is left to flush to a stalled client at exit.
        while data:
            data = data[os.write(self._sink, data) :]

    # The rest runs on the other threads.

    def _read(self) -> None:
        with suppress(OSError):  # As when a terminal hangs up.
            for line in lines(partial(os.read, self._source)):
                if not line.strip() and len(line) <= MAX_LINE_BYTES:
                    continue
                # The word may be spelled with escapes.
                if (b"stop" in line or b"\\u" in line) and isinstance(
                    stop := _Job.of(line).request, Stop
                ):
                    self._events.put(partial(self._note_stop, stop))
                self._backlog.put(line)
        self._backlog.end()

    def _hand_on(self) -> None:
        for line in self._backlog.take():
            self._room.acquire()
            self._events.put(partial(self._accept, line))
        self._events.put(self._end_input)

    def _work(self, job: _Job) -> None:
        def tell(**news: object) -> None:
            self._events.put(partial(self._write, reply(job.id, **news)))

        def progress(done: int, total: int) -> None:
            if job.stopped:
                raise Stopped
            if getattr(job.request, "progress", False) and self._events.empty():
                tell(progress={"done": done, "total": total})

        try:
            if isinstance(job.request, NardyError):
                raise job.request
            if job.stopped:
                raise Stopped
            context = Context(self._settings, progress, lambda result: tell(partial=result))
            answer = reply(job.id, result=perform(job.request, context))
        except Exception as error:
            answer = error_reply(job.id, error)
        self._events.put(partial(self._finish, job, answer))


def _require_reader(sink: int) -> None:
    """Raises if the client is gone, since a rollout may go hours without a write."""
    if hasattr(select, "poll"):  # Not on Windows.
        poll = select.poll()
        poll.register(sink, select.POLLERR | select.POLLHUP)
        if any(events & (select.POLLERR | select.POLLHUP) for _, events in poll.poll(0)):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))
