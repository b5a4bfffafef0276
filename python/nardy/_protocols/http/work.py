"""Running requests so that slow ones hold up no others, and stop when their client leaves."""

import asyncio
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from starlette.types import Receive, Send

from nardy import _core
from nardy._protocols.command import Fault, Id, finish, reply
from nardy._protocols.http.limits import Limits, Refused
from nardy._support.errors import form_of

_AT_ONCE = 4
_NICENESS = {"instant": 0, "search": 5, "deep_search": 10, "job": 15}
_STATUSES = {"Refused": 422, "InternalError": 500}
_JSON = (b"content-type", b"application/json")
# Without the second header, nginx would hold the lines back.
_STREAM = [(b"content-type", b"application/x-ndjson"), (b"x-accel-buffering", b"no")]


class Line(NamedTuple):
    """Of a reply. Only the last has a status."""

    text: bytes
    status: int | None = None


def failure(request_id: Id, error: Refused) -> Line:
    return Line(reply(request_id, error=form_of(error)), error.status)


def last_line(text: bytes, fault: Fault | None) -> Line:
    return Line(text, _STATUSES.get(fault["type"], 400) if fault else 200)


async def respond(send: Send, line: Line, *headers: tuple[bytes, bytes]) -> None:
    every = [_JSON, (b"content-length", b"%d" % (len(line.text) + 1)), *headers]
    await send({"type": "http.response.start", "status": line.status, "headers": every})
    await send({"type": "http.response.body", "body": line.text + b"\n"})


class Workers:
    """Each pace has its own threads, so that a cheap request never queues behind a deep one."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._room = threading.Semaphore(limits.jobs)
        self._pools = {
            pace: ThreadPoolExecutor(
                limits.jobs if pace == "job" else _AT_ONCE, "", _give_way, (niceness,)
            )
            for pace, niceness in _NICENESS.items()
        }

    async def answer(self, exchange: _core.Exchange, receive: Receive, send: Send) -> None:
        """The status waits for the first line, so that bad input still gets its own."""
        if exchange.pace == "job" and not self._room.acquire(blocking=False):
            cause = "this server runs {most} long jobs at once: try again later"
            refusal = Refused(429, "too_many_jobs", cause, most=self._limits.jobs)
            await respond(send, failure(exchange.id, refusal))
            return
        lines = asyncio.Queue[Line]()
        leaving = asyncio.ensure_future(receive())  # After the body there is only the goodbye.
        leaving.add_done_callback(lambda _: exchange.stop())
        self._pools[exchange.pace].submit(self._work, exchange, asyncio.get_running_loop(), lines)
        try:
            if (line := await lines.get()).status is not None:
                await respond(send, line)
                return
            await send({"type": "http.response.start", "status": 200, "headers": _STREAM})
            while line.status is None:
                body = line.text + b"\n"
                await send({"type": "http.response.body", "body": body, "more_body": True})
                line = await lines.get()
            await send({"type": "http.response.body", "body": line.text + b"\n"})
        finally:
            exchange.stop()
            leaving.cancel()

    def _work(
        self, exchange: _core.Exchange, loop: asyncio.AbstractEventLoop, lines: asyncio.Queue[Line]
    ) -> None:
        seconds = self._limits.seconds
        deadline = monotonic() + seconds

        def tell(line: Line) -> None:
            with suppress(RuntimeError):  # The server has shut down.
                loop.call_soon_threadsafe(lines.put_nowait, line)

        def listen(news: bytes) -> None:
            if monotonic() > deadline:
                cause = "this server stops work after {seconds:g} seconds"
                raise Refused(422, "too_long", cause, seconds=seconds)
            # A client that does not read must not fill the server with progress.
            if news and (lines.empty() or b'"partial"' in news):
                tell(Line(news))

        try:
            last = last_line(*finish(exchange, listen, self._limits.bytes))
        except Exception as error:
            last = last_line(reply(exchange.id, error=(fault := form_of(error))), fault)
        if exchange.pace == "job":
            self._room.release()
        tell(last)


def _give_way(niceness: int) -> None:
    """On Linux a thread has a priority of its own, which the engine's threads inherit."""
    if sys.platform == "linux":
        os.nice(niceness)
