"""The core's commands as a Python call, and what every transport needs to carry them."""

import base64
import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, get_args

from nardy import _core
from nardy._networks.network import Network, Weights, network_for
from nardy._networks.player import Player
from nardy._rules.rules import GameName, Rules
from nardy._support.errors import NardyError, ParseError, form_of
from nardy._support.threads import thread_count

Id = str | int | None
Fault = dict[str, Any]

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
    exchange = _usual_service().read(text.encode(errors="surrogatepass"), "")
    line, _ = finish(exchange, lambda line: news and line and news(json.loads(line)))
    return dict(json.loads(line))


def service(
    *,
    rules: Mapping[str, Any] = {},
    depth: int | None = None,
    level: int | None = None,
    weights: Weights | None = None,
    threads: int | None = None,
    boards: bool = False,
    most_depth: int | None = None,
    most_trials: int | None = None,
    longest_line: int | None = None,
) -> _core.Service:
    """What reads requests, as in src/commands/service.hpp."""
    # A bad option is refused at the start, not in every reply.
    Player(depth=depth or 0, level=level, weights=weights)
    Rules(**rules)
    games = [weights.game] if isinstance(weights, Network) else get_args(GameName)
    networks = [network_for(game, weights)._native for game in games if weights]
    defaults = depth, level, networks, thread_count(threads), boards
    return _core.Service(dict(rules), *defaults, most_depth, most_trials, longest_line)


_usual_service = cache(service)


def reply(request_id: Id, **body: object) -> bytes:
    """A line that a transport gives by itself."""
    line = {"id": request_id, "version": _core.PROTOCOL_VERSION, **body}
    return json.dumps(line, separators=(",", ":")).encode()


def finish(
    exchange: _core.Exchange, listener: Callable[[bytes], object], most_bytes: int | None = None
) -> tuple[bytes, Fault | None]:
    """The reply, and its fault if it is one. A NardyError from `listener` becomes the reply.

    `most_bytes` limits a match file once it is unpacked.
    """
    try:
        has_file = exchange.name == "review" and exchange.has("file") and not exchange.has("record")
        if has_file and not exchange.stopped:
            _read_file(exchange, most_bytes)
    except Exception as error:  # A fault in one of the readers must not end a server.
        fault = form_of(error)
    else:
        try:
            return exchange.finish(listener), exchange.error
        except NardyError as error:
            fault = form_of(error)
    return reply(exchange.id, error=fault), fault


def _read_file(exchange: _core.Exchange, most_bytes: int | None) -> None:
    """The core reads only nardy's own JSON, and the readers of other programs' files are here."""
    from nardy._match_files import formats, limits
    from nardy._match_files.reading import match_of
    from nardy._match_files.terms import Terms

    request: dict[str, Any] = {**exchange.fields(), "rules": None}
    try:
        data = base64.b64decode(request.pop("file"), validate=True)
    except ValueError:
        cause = "file must be the bytes of a match file in Base64"
        raise ParseError(cause, code="not_base64") from None
    encoding = request.pop("encoding", None)
    transcript = formats.read_transcript(data, most_bytes or limits.MAX_JSON_BYTES, encoding)
    terms = Terms(**{name: request.pop(name, None) for name in _READING_FIELDS})
    exchange.amend(request | {"record": match_of(transcript, exchange.rules(), terms).to_dict()})
