"""Serving the page and the service on one port."""

import asyncio
import gc
import socket
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from nardy import _core
from nardy._protocols.http.guard import Guard
from nardy._protocols.http.limits import SMALL_BYTES, Limits
from nardy._protocols.http.routes import Routes
from nardy._support.page_files import PAGE_FOLDER

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def application(
    service: _core.Service, limits: Limits, hosts: Collection[str], origins: Collection[str]
) -> ASGIApp:
    """Each file has a route of its own, so no request ever names a path."""
    files = {
        f"/{file.relative_to(PAGE_FOLDER).as_posix()}": partial(_send, file)
        for file in PAGE_FOLDER.rglob("*")
        if file.suffix in _TYPES
    }
    app: ASGIApp = Routes(service, limits, {"/": files["/index.html"], **files})
    if origins:
        app = CORSMiddleware(app, allow_origins=list(origins), allow_methods=["GET", "POST"])
    return Guard(app, hosts, origins)


async def _send(file: Path, scope: Scope, receive: Receive, send: Send) -> None:
    await Response(file.read_bytes(), 200, _HEADERS, _TYPES[file.suffix])(scope, receive, send)


class _Connection(HttpToolsProtocol):
    """Uvicorn would wait for ever for a request's headers, and keep any amount of them."""

    def __init__(self, *, seconds: float, **options: Any) -> None:
        super().__init__(**options)
        self._seconds = seconds
        self._header_bytes = 0
        self._hang_up: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_headers()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.cycle is None or self.cycle.scope is not self.scope:
            self._await_headers()
            self._header_bytes += len(data)
            if self._header_bytes > SMALL_BYTES:
                self.transport.close()
        elif self._hang_up is not None:
            self._hang_up.cancel()
            self._hang_up, self._header_bytes = None, 0

    def _await_headers(self) -> None:
        self._hang_up = self._hang_up or self.loop.call_later(self._seconds, self.transport.close)


def serve(app: ASGIApp, listener: socket.socket, limits: Limits) -> None:
    """Until Ctrl-C."""
    config = uvicorn.Config(
        app,
        http=partial(_Connection, seconds=limits.read_seconds),  # type: ignore[arg-type]
        ws="none",
        log_level="warning",
        access_log=False,
        lifespan="off",
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    gc.freeze()  # Or every burst of replies would make the collector walk all that was imported.
    uvicorn.Server(config).run([listener])
