"""Keeps other sites' pages from using the server through a visitor's browser."""

import ipaddress
from collections.abc import Collection
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from nardy._protocols.http.limits import Refused
from nardy._protocols.messages import error_reply


class Guard:
    """A page whose DNS name has been pointed here sends that name as its Host, and any other page
    sends its Origin. An address cannot be pointed anywhere, so every one is a fit Host.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str], origins: Collection[str]) -> None:
        self._app = app
        self._hosts = {"localhost", *(host.lower() for host in hosts)}
        self._origins = origins
        self._is_ours = lru_cache(maxsize=16)(self._names_us)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        cause = self._objection(Headers(scope=scope)) if scope["type"] == "http" else None
        if cause is None:
            await self._app(scope, receive, send)
        else:
            body = error_reply(None, Refused(403, cause))
            await Response(body, 403, media_type="application/json")(scope, receive, send)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_ours(host):
            return f"the Host {host[:80]!r} is foreign: the server's --allow-host admits one"
        if origin not in (None, f"http://{host}", f"https://{host}", *self._origins):
            return f"the Origin {origin!r:.80} is foreign: the server's --allow-origin admits one"
        return None

    def _names_us(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._hosts or bool(ipaddress.ip_address(name))
        except ValueError:
            return False
