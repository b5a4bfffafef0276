"""A route for each command, with no framework between the server and the core."""

import asyncio
from collections.abc import Mapping

from starlette.types import ASGIApp, Receive, Scope, Send

from nardy import _core
from nardy._protocols.http.limits import BODIES_AT_ONCE, SMALL_BYTES, Limits, Refused
from nardy._protocols.http.openapi import description
from nardy._protocols.http.work import Line, Workers, failure, last_line, respond

_PREFIX = f"/v{_core.PROTOCOL_VERSION}/"
_QUICK_BYTES = 10_000  # A longer body is read on a thread, or it would hold up every client.


class Routes:
    """`files` holds what answers a GET of each other path."""

    def __init__(
        self, service: _core.Service, limits: Limits, files: Mapping[str, ASGIApp]
    ) -> None:
        self._service, self._limits, self._files = service, limits, files
        self._workers = Workers(limits)
        self._commands = _core.json_schema()["commands"]
        self._names = {_PREFIX + name: name for name in self._commands if name != "stop"}
        self._documents = {
            "/openapi.json": description(self._names),
            "/health": b'{"status":"ok","release":"%b"}' % _core.RELEASE.encode(),
        }
        self._room = BODIES_AT_ONCE * max(limits.bytes, SMALL_BYTES)  # For bodies, in bytes.
        self._reading = asyncio.Lock()  # Values take many times the memory of their text.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path, is_get = scope["path"], scope["method"] in ("GET", "HEAD")
        if path in self._names and scope["method"] == "POST":
            await self._answer(self._names[path], receive, send)
        elif is_get and path in self._documents:
            await respond(send, Line(self._documents[path], 200))
        elif is_get and path in self._files:
            await self._files[path](scope, receive, send)
        else:
            is_known = path in self._names or path in self._documents or path in self._files
            status, fault = (405, "method not allowed") if is_known else (404, "not found")
            cause = f"{fault}: the commands are POST {_PREFIX}{', '.join(self._names.values())}"
            allow = (b"allow", b"POST" if path in self._names else b"GET, HEAD")
            await respond(send, failure(None, Refused(status, "no_route", cause)), allow)

    async def _answer(self, name: str, receive: Receive, send: Send) -> None:
        chunks: list[bytes] = []
        try:
            if not await self._receive(name, receive, chunks):
                return
            if len(body := b"".join(chunks)) > _QUICK_BYTES:
                async with self._reading:
                    exchange = await asyncio.to_thread(self._service.read, body, name)
            else:
                exchange = self._service.read(body, name)
            if exchange.error or (exchange.pace == "instant" and len(body) <= _QUICK_BYTES):
                text = exchange.finish(None)
                await respond(send, last_line(text, exchange.error))
            else:
                await self._workers.answer(exchange, receive, send)
        except Refused as refusal:
            await respond(send, failure(None, refusal), (b"connection", b"close"))
        finally:
            self._room += sum(map(len, chunks))

    async def _receive(self, name: str, receive: Receive, chunks: list[bytes]) -> bool:
        """Adds the body to `chunks`, and takes its room. False if the client leaves."""
        most, size = self._limits.bytes, 0
        if not self._commands[name]["carries_record"]:
            most = min(most, SMALL_BYTES)
        try:
            async with asyncio.timeout(self._limits.read_seconds):
                while (message := await receive())["type"] == "http.request":
                    chunks.append(chunk := message["body"])
                    size, self._room = size + len(chunk), self._room - len(chunk)
                    if size > most:
                        cause = "a request may have at most {most:,} bytes"
                        raise Refused(413, "too_large", cause, most=most)
                    if self._room < 0 and size > _QUICK_BYTES:
                        cause = "this server holds too many large requests: try again later"
                        raise Refused(429, "no_room", cause)
                    if not message["more_body"]:
                        return True
        except TimeoutError:
            cause = "a request must arrive within {seconds:g} seconds"
            raise Refused(408, "too_slow", cause, seconds=self._limits.read_seconds) from None
        return False
