"""Serving the page and the service on one port."""

import gc
import socket
from collections.abc import Collection
from functools import partial
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import Response

from nardy._protocols.http.limits import Limits
from nardy._protocols.http.service import service
from nardy._protocols.settings import Settings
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
    settings: Settings, limits: Limits, hosts: Collection[str], origins: Collection[str]
) -> FastAPI:
    """Each file has a route of its own, so no request ever names a path."""
    app = service(settings, limits, hosts, origins)
    for file in PAGE_FOLDER.rglob("*"):
        if file.suffix in _TYPES:
            name = file.relative_to(PAGE_FOLDER).as_posix()
            app.add_route("/" if name == "index.html" else f"/{name}", partial(_send, file))
    return app


def _send(file: Path, request: Request) -> Response:
    return Response(file.read_bytes(), headers=_HEADERS, media_type=_TYPES[file.suffix])


def serve(app: FastAPI, listener: socket.socket) -> None:
    """Until Ctrl-C."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        lifespan="off",
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    gc.freeze()  # Or every burst of replies would make the collector walk all that was imported.
    uvicorn.Server(config).run([listener])
