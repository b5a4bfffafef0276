"""Running requests so that slow ones hold up no others, and stop when their client leaves."""

import asyncio
import os
import sys
import threading
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from nardy._protocols.commands import Context, perform
from nardy._protocols.http.limits import Limits, Refused
from nardy._protocols.messages import Id, Stopped, error_reply, quick_reply, reply
from nardy._protocols.requests import Command, Moves, Play
from nardy._protocols.settings import Settings
from nardy._support.errors import NardyError

_AT_ONCE = 4
_SECONDS_BETWEEN_REPORTS = 0.1
_NICENESS = {"rules": 0, "search": 5, "job": 15}


class Line(NamedTuple):
    """Of a reply. Only the last has a status."""

    text: bytes
    status: int | None = None


def failure(request_id: Id, error: Exception) -> Line:
    status = (
        error.status
        if isinstance(error, Refused)
        else 400
        if isinstance(error, NardyError)
        else 500
    )
    return Line(error_reply(request_id, error), status)


def answer(request: Command, context: Context) -> Line:
    try:
        result = perform(request, context)
        is_plain = isinstance(request, Moves)
        return Line(
            quick_reply(request.id, result) if is_plain else reply(request.id, result=result), 200
        )
    except Exception as error:
        return failure(request.id, error)


class Workers:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self._settings, self._limits = settings, limits
        self._room = threading.Semaphore(limits.jobs)
        self._pools = {
            pace: ThreadPoolExecutor(size, initializer=_give_way, initargs=(_NICENESS[pace],))
            for pace, size in (("rules", _AT_ONCE), ("search", _AT_ONCE), ("job", limits.jobs))
        }

    async def lines(self, request: Command, left: threading.Event) -> AsyncIterator[Line]:
        """What the request gives, as it comes. Setting `left` stops the work."""
        loop, queue = asyncio.get_running_loop(), asyncio.Queue[Line]()
        deadline, due = monotonic() + self._limits.seconds, 0.0

        def tell(line: Line) -> None:
            with suppress(RuntimeError):  # The server has shut down.
                loop.call_soon_threadsafe(queue.put_nowait, line)

        def progress(done: int, total: int) -> None:
            nonlocal due
            if left.is_set():
                raise Stopped
            if (now := monotonic()) > deadline:
                raise Refused(422, f"this server stops work after {self._limits.seconds:g} seconds")
            if getattr(request, "progress", False) and now >= due and queue.empty():
                due = now + _SECONDS_BETWEEN_REPORTS
                tell(Line(reply(request.id, progress={"done": done, "total": total})))

        def work() -> None:
            context = Context(
                self._settings,
                progress,
                lambda result: tell(Line(reply(request.id, partial=result))),
                self._limits.bytes,
                with_boards=True,
            )
            last = failure(request.id, Stopped()) if left.is_set() else answer(request, context)
            if request.pace == "job":
                self._room.release()
            tell(last)

        if request.pace == "job" and not self._room.acquire(blocking=False):
            yield failure(
                request.id,
                Refused(
                    429, f"this server runs {self._limits.jobs} long jobs at once: try again later"
                ),
            )
            return
        self._pools[_pool_of(request)].submit(work)
        while (line := await queue.get()).status is None:
            yield line
        yield line


def _pool_of(request: Command) -> str:
    """A player's own action needs no search, but a long record is too slow for the event loop."""
    if isinstance(request, Play) and request.action not in ("engine", "resign"):
        return "rules"
    return request.pace


def _give_way(niceness: int) -> None:
    """On Linux a thread has a priority of its own, which the engine's threads inherit."""
    if sys.platform == "linux":
        os.nice(niceness)
