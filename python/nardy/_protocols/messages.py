"""Reading a request, whose every field is checked before any work is done, and writing replies."""

import json
from contextlib import suppress
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from nardy._analysis.json_forms import plain
from nardy._protocols.lines import complaint
from nardy._protocols.requests import VERSION, Command
from nardy._support.errors import InvalidArgumentError, NardyError, ParseError
from nardy._support.json_input import load_json
from nardy._support.schema import checked

Id = str | int | None

_MOST_MESSAGE_CHARACTERS = 400
_encode = json.JSONEncoder(default=plain, allow_nan=False, check_circular=False).encode


class Stopped(NardyError):  # noqa: N818 - Clients see this name, and a stop is no fault.
    def __init__(self, cause: str = "the request was stopped") -> None:
        super().__init__(cause)


def decode(text: bytes) -> dict[str, Any]:
    try:
        data = load_json(text.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise ParseError(f"byte {error.start + 1} of the line is not UTF-8") from None
    except json.JSONDecodeError as error:
        raise ParseError(f"not JSON at column {error.pos + 1}: {error.msg}") from None
    if not isinstance(data, dict):
        raise ParseError('expected an object, such as {"command": "evaluate", "position": "start"}')
    return data


def id_of(data: dict[str, Any]) -> Id:
    """If it is sound, whatever else is wrong with the request."""
    return data["id"] if type(data.get("id")) in (str, int) else None


def read_command(name: str, schema: type[Command], data: dict[str, Any]) -> Command:
    if type(version := data.get("version")) is int and version != VERSION:
        raise InvalidArgumentError(f"this engine speaks version {VERSION}, not {version!r:.20}")
    # Null is as good as nothing, except that null stakes mean no cube, whatever an ID says.
    known = schema.model_fields
    fields = {k: v for k, v in data.items() if v is not None or k == "stakes" or k not in known}
    return checked(schema, fields, name)


def reply(request_id: Id, **body: object) -> bytes:
    return _encode({"id": request_id, "version": VERSION, **body}).encode() + b"\n"


def quick_reply(request_id: Id, result: dict[str, Any]) -> bytes:
    """Without spaces, and several times as fast on boards. The result may hold no dataclass."""
    with suppress(PydanticSerializationError):  # An id may be text that UTF-8 cannot hold.
        return (
            to_json({"id": request_id, "version": VERSION, "result": result}, fallback=plain)
            + b"\n"
        )
    return reply(request_id, result=result)


def error_reply(request_id: Id, error: Exception) -> bytes:
    kind = type(error).__name__ if isinstance(error, NardyError) else "InternalError"
    message = complaint(error)[:_MOST_MESSAGE_CHARACTERS]
    return reply(request_id, error={"type": kind, "message": message})
