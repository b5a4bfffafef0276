"""Keeps other sites' pages from using the server through a visitor's browser."""

import ipaddress
from collections.abc import Collection
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Receive, Scope, Send

from nardy._protocols.http.limits import Refused
from nardy._protocols.http.work import failure, respond


class Guard:
    """A page whose DNS name has been pointed here sends that name as its Host, and any other page
    sends its Origin. An address cannot be pointed anywhere, so every one is a fit Host.

    A proxy may drop the port from the Host, or put its own there. So a page of one of `names`, the
    server's own, is admitted whatever the Host says.
    """

    def __init__(self, app: ASGIApp, names: Collection[str], origins: Collection[str]) -> None:
        self._app = app
        # Another port of the same address, or of localhost, is another site.
        self._names = {name.lower() for name in names if not _is_address(name)} - {"localhost"}
        self._origins = origins
        self._objection = lru_cache(maxsize=64)(self._objection_to)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        objection = self._objection(headers.get(b"host", b""), headers.get(b"origin"))
        await (
            respond(send, failure(None, objection))
            if objection
            else self._app(scope, receive, send)
        )

    def _objection_to(self, raw_host: bytes, raw_origin: bytes | None) -> Refused | None:
        host = raw_host.decode("latin-1")
        name = _name_in(f"//{host}")
        if name not in {"localhost", *self._names} and not _is_address(name):
            cause = "the Host {host!r} is foreign: the server's --allow-host admits one"
            return Refused(403, "foreign_host", cause, host=host[:80])
        if raw_origin is None or "*" in self._origins:
            return None
        origin = raw_origin.decode("latin-1")
        is_own = origin.partition("://")[2] == host or _name_in(origin) in self._names
        if not is_own and origin not in self._origins:
            cause = "the Origin {origin!r} is foreign: the server's --allow-origin admits one"
            return Refused(403, "foreign_origin", cause, origin=origin[:80])
        return None


def _name_in(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        return bool(ipaddress.ip_address(name))
    except ValueError:
        return False
