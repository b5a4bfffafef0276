"""The core's commands as a Python call, and the one thing that Python adds to them."""

import base64
import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from nardy import _core
from nardy._protocols.messages import error_reply
from nardy._protocols.server_options import ServerOptions
from nardy._support.errors import NardyError, ParseError

Listener = Callable[[bytes], object]

_READING_FIELDS = ("cube", "jacoby", "length", "opening")


def command(
    request: Mapping[str, Any] | str, *, news: Callable[[dict[str, Any]], object] | None = None
) -> dict[str, Any]:
    """The reply to a request, as `nardy engine` gives it. A fault is the reply's `error`.

    Args:
        request: Such as `{"command": "moves", "position": "start", "dice": [6, 5]}`, or its text.
        news: Gets each line that `progress` or `partial` asks for. It stops the work by raising.
    """
    text = request if isinstance(request, str) else json.dumps(request)
    exchange = _service().read(text.encode(errors="surrogatepass"), "")
    reply, _ = finish(exchange, _service(), lambda line: news and line and news(json.loads(line)))
    return dict(json.loads(reply))


@cache
def _service() -> _core.Service:
    return ServerOptions().service()


def finish(
    exchange: _core.Exchange,
    service: _core.Service,
    listener: Listener | None,
    most_bytes: int | None = None,
) -> tuple[bytes, NardyError | dict[str, Any] | None]:
    """The reply, and its fault if it is one. A NardyError from `listener` becomes the reply.

    `most_bytes` limits a match file once it is unpacked.
    """
    try:
        if exchange.name == "review" and exchange.has("file") and not exchange.has("record"):
            request = _with_record(exchange.fields(), service, most_bytes)
            exchange = service.read(json.dumps(request).encode(), "review")
        return exchange.finish(listener), exchange.error
    except NardyError as error:
        return error_reply(exchange.id, error), error


def _with_record(
    request: dict[str, Any], service: _core.Service, most_bytes: int | None
) -> dict[str, Any]:
    """The core reads only nardy's own JSON, and the readers of other programs' files are here."""
    from nardy._match_files import formats, limits
    from nardy._match_files.reading import match_of
    from nardy._match_files.terms import Terms

    try:
        data = base64.b64decode(request.pop("file"), validate=True)
    except ValueError:
        cause = "file must be the bytes of a match file in Base64"
        raise ParseError(cause, code="not_base64") from None
    encoding = request.pop("encoding", None)
    transcript = formats.read_transcript(data, most_bytes or limits.MAX_JSON_BYTES, encoding)
    terms = Terms(**{name: request.pop(name, None) for name in _READING_FIELDS})
    match = match_of(transcript, service.rules_with(request.pop("rules", None)), terms)
    return {**request, "record": match.to_dict()}
