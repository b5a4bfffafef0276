"""A route for each command, and their OpenAPI description."""

import asyncio
import threading
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from fastapi import FastAPI
from pydantic.json_schema import models_json_schema
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from nardy._protocols.commands import Context
from nardy._protocols.http.guard import Guard
from nardy._protocols.http.limits import Limits, Refused
from nardy._protocols.http.work import Line, Workers, answer, failure
from nardy._protocols.messages import decode, id_of, read_command
from nardy._protocols.requests import COMMANDS, VERSION, Command
from nardy._protocols.settings import Settings
from nardy._rollouts.settings import USUAL_DEPTH
from nardy._support.errors import NardyError
from nardy._support.schema import Schema

_JSON, _LINES = "application/json", "application/x-ndjson"
_FAILURES = {
    400: "The request is at fault.",
    403: "The Host or the Origin is foreign.",
    413: "The request is too large.",
    422: "It asks for more work than this server allows.",
    429: "The server has no room for more long work.",
}


class Reply(Schema):
    id: str | int | None
    version: int
    result: dict[str, Any]


class Fault(Schema):
    type: str
    message: str


class Failure(Schema):
    id: str | int | None
    version: int
    error: Fault


class _Service(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return _description()


def service(
    settings: Settings, limits: Limits, hosts: Collection[str] = (), origins: Collection[str] = ()
) -> FastAPI:
    if settings.depth is None and limits.depth < USUAL_DEPTH:
        settings = replace(settings, depth=limits.depth)
    app = _Service(
        docs_url=None, redoc_url=None
    )  # Those pages load their scripts from the network.
    app.add_exception_handler(HTTPException, _unrouted)
    workers = Workers(settings, limits)
    for name in COMMANDS:
        app.router.routes.append(
            Route(
                f"/v{VERSION}/{name}", _Endpoint(name, settings, limits, workers), methods=["POST"]
            )
        )
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=list(origins), allow_methods=["POST"])
    app.add_middleware(Guard, hosts=hosts, origins=origins)
    return app


class _Endpoint:
    """It checks its own body, so that an error reads as it does in every other transport."""

    def __init__(self, name: str, settings: Settings, limits: Limits, workers: Workers) -> None:
        self._name, self._limits, self._workers = name, limits, workers
        self._context = Context(settings, with_boards=True)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        data = {}
        try:
            data = decode(await self._body(Request(scope, receive)))
            request = self._limits.admitted(read_command(self._name, COMMANDS[self._name], data))
        except ClientDisconnect:
            return
        except NardyError as error:
            line = failure(id_of(data), error)
        else:
            if request.pace != "instant":
                await self._stream(request, receive, send)
                return
            line = answer(request, self._context)
        await _response(line)(scope, receive, send)

    async def _body(self, request: Request) -> bytes:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > self._limits.bytes:
                raise Refused(413, f"a request may have at most {self._limits.bytes:,} bytes")
        return bytes(body)

    async def _stream(self, request: Command, receive: Receive, send: Send) -> None:
        """The status waits for the first line, so that bad input still gets its own."""
        left, started = threading.Event(), False
        leaving = asyncio.ensure_future(receive())  # After the body there is only the goodbye.
        leaving.add_done_callback(lambda _: left.set())
        try:
            async for line in self._workers.lines(request, left):
                more = line.status is None
                if not started:
                    headers = [(b"content-type", (_LINES if more else _JSON).encode())]
                    await send(
                        {
                            "type": "http.response.start",
                            "status": line.status or 200,
                            "headers": headers,
                        }
                    )
                    started = True
                await send({"type": "http.response.body", "body": line.text, "more_body": more})
        finally:
            left.set()
            leaving.cancel()


def _response(line: Line, headers: Any = None) -> Response:
    return Response(line.text, line.status or 200, headers, _JSON)


async def _unrouted(request: Request, error: Any) -> Response:
    cause = f"{error.detail.lower()}: the commands are POST /v{VERSION}/{', '.join(COMMANDS)}"
    return _response(failure(None, Refused(error.status_code, cause)), error.headers)


def _description() -> dict[str, Any]:
    models: list[type[Schema]] = [*COMMANDS.values(), Reply, Failure]
    references, schemas = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/components/schemas/{model}"
    )

    def content(model: type[Schema]) -> dict[str, Any]:
        return {_JSON: {"schema": references[model, "validation"]}}

    responses = {
        "200": {
            "description": "The result. With `progress` or `partial`, other lines may come first.",
            "content": content(Reply) | {_LINES: {}},
        },
        **{
            str(status): {"description": cause, "content": content(Failure)}
            for status, cause in _FAILURES.items()
        },
    }
    paths = {
        f"/v{VERSION}/{name}": {
            "post": {
                "operationId": name,
                "summary": model.__doc__,
                "requestBody": {"required": True, "content": content(model)},
                "responses": responses,
            }
        }
        for name, model in COMMANDS.items()
    }
    info = {"title": "nardy", "version": str(VERSION)}
    return {
        "openapi": "3.1.0",
        "info": info,
        "paths": paths,
        "components": {"schemas": schemas["$defs"]},
    }
