"""What the transports share: how long a request may take, and the replies of their own."""

import json
from enum import IntEnum

from nardy import _core
from nardy._protocols.lines import complaint
from nardy._support.errors import NardyError

Id = str | int | None


class Pace(IntEnum):
    """As in src/commands/table.hpp."""

    INSTANT = 0
    SEARCH = 1
    DEEP_SEARCH = 2
    JOB = 3


class Stopped(NardyError):  # noqa: N818 - Clients see this name, and a stop is no fault.
    code = "stopped"

    def __init__(self) -> None:
        super().__init__("the request was stopped")


def reply(request_id: Id, **body: object) -> bytes:
    line = {"id": request_id, "version": _core.PROTOCOL_VERSION, **body}
    return json.dumps(line, separators=(",", ":")).encode()


def error_reply(request_id: Id, error: Exception) -> bytes:
    fault = {"type": "InternalError", "code": "internal", "values": {}}
    if isinstance(error, NardyError):
        # A reader's private subclass goes by the name that the docs list.
        kind = next((k for k in NardyError.__subclasses__() if isinstance(error, k)), NardyError)
        fault = {"type": kind.__name__, "code": error.code, "values": error.values}
    return reply(request_id, error={**fault, "message": complaint(error)})
