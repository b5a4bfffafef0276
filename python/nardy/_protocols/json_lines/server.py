"""Serving one client on a pair of file descriptors.

One thread reads, one rolls out, and one does all else, so that `stop` and quick questions never
wait for a rollout. They tell the main thread through a queue. It alone keeps the books and writes,
which leaves it the only one that can be held up by the client, and the one that Ctrl-C reaches.
"""

import errno
import os
import select
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread

from nardy._protocols.json_lines.commands import perform
from nardy._protocols.json_lines.messages import (
    Id,
    Request,
    Stopped,
    error_reply,
    read_request,
    reply,
)
from nardy._protocols.lines import MAX_LINE_BYTES, lines
from nardy._protocols.settings import Settings

MAX_UNANSWERED = 10_000

_PULSE_SECONDS = 0.2


@dataclass(eq=False)
class _Job:
    request: Request
    stopped: bool = False
    work: Future[None] | None = None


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
        self._reading = True

    def run(self) -> None:
        Thread(target=self._read, daemon=True).start()
        try:
            while self._reading or self._jobs:
                try:
                    self._events.get(timeout=_PULSE_SECONDS)()
                except Empty:
                    _require_reader(self._sink)
        finally:
            self._stop(None)
            self._rollouts.shutdown(cancel_futures=True)
            self._others.shutdown(cancel_futures=True)

    def _accept(self, line: bytes) -> None:
        job = _Job(request := read_request(line))
        if request.command == "stop":
            # It acts now, and is answered in its turn.
            stopped = self._stop(request.fields.get("request"))
            answer = reply(request.id, result={"stopped": stopped})
            self._others.submit(self._events.put, partial(self._finish, job, answer))
        else:
            pool = self._rollouts if request.rolls_out else self._others
            job.work = pool.submit(self._work, job)
        self._jobs[job] = None

    def _stop(self, target: Id) -> list[Id]:
        """Stops the work that has this id, or all of it."""
        stopped = []
        for job in self._jobs:
            is_work = job.request.error is None and job.request.command != "stop"
            if is_work and not job.stopped and target in (None, job.request.id):
                job.stopped = True
                stopped.append(job.request.id)
                if job.work and job.work.cancel():
                    self._events.put(partial(self._finish, job, b""))
        return stopped

    def _finish(self, job: _Job, answer: bytes) -> None:
        self._write(error_reply(job.request.id, Stopped()) if job.stopped else answer)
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
                if line.strip() or len(line) > MAX_LINE_BYTES:
                    self._room.acquire()
                    self._events.put(partial(self._accept, line))
        self._events.put(self._end_input)

    def _work(self, job: _Job) -> None:
        request = job.request

        def progress(done: int, total: int) -> None:
            if job.stopped:
                raise Stopped
            if request.fields.get("progress") and self._events.empty():
                news = reply(request.id, progress={"done": done, "total": total})
                self._events.put(partial(self._write, news))

        try:
            if job.stopped:
                raise Stopped
            answer = reply(request.id, result=perform(request, self._settings, progress))
        except Exception as error:
            answer = error_reply(request.id, error)
        self._events.put(partial(self._finish, job, answer))


def _require_reader(sink: int) -> None:
    """Raises if the client is gone, since a rollout may go hours without a write."""
    if hasattr(select, "poll"):  # Not on Windows.
        poll = select.poll()
        poll.register(sink, select.POLLERR | select.POLLHUP)
        if any(events & (select.POLLERR | select.POLLHUP) for _, events in poll.poll(0)):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))
