"""The core's commands as a Python call."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from nardy import _core
from nardy._protocols.settings import Settings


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
    listener = news and (lambda line: line and news(json.loads(line)))
    return dict(json.loads(exchange.finish(listener)))


@cache
def _service() -> _core.Service:
    return Settings().service()
