"""Requests, whose every field is checked before any work is done, and replies."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nardy._analysis.json_forms import plain
from nardy._protocols.lines import complaint, refuse_overlong
from nardy._support.checks import choice
from nardy._support.errors import InvalidArgumentError, NardyError, ParseError
from nardy._support.json_input import load_json

VERSION = 1

Id = str | int | None

_MOST_MESSAGE_CHARACTERS = 400


class _Kind(NamedTuple):
    """A JSON type. Ranges are left to the API. An object names its own fields."""

    name: str
    fits: Callable[[Any], bool]
    fields: Mapping[str, "_Kind"] = {}


def _of_type(name: str, *types: type, **fields: _Kind) -> _Kind:
    return _Kind(name, lambda value: type(value) in types, fields)


def _is_pair(value: object) -> bool:
    return isinstance(value, list) and [type(each) for each in value] == [int, int]


_TEXT = _of_type("a string", str)
_INTEGER = _of_type("an integer", int)
_FLAG = _of_type("true or false", bool)
_ID = _of_type("a string or an integer", str, int)
_DICE = _Kind('two integers, or a string such as "65"', lambda v: _is_pair(v) or type(v) is str)
_RULES = _of_type(
    "an object",
    dict,
    game=_TEXT,
    checkers=_INTEGER,
    block=_TEXT,
    block_in_passing=_FLAG,
    second_from_head=_TEXT,
)
_STAKES = _of_type(
    "an object",
    dict,
    cube=_INTEGER,
    owner=_TEXT,
    match_length=_INTEGER,
    score=_Kind("two integers", _is_pair),
    crawford=_FLAG,
    jacoby=_FLAG,
    beavers=_FLAG,
)

_ENVELOPE = {"id": _ID, "version": _INTEGER, "command": _TEXT}
_BOARD = {"position": _TEXT, "rules": _RULES}
_SEARCH = {**_BOARD, "stakes": _STAKES, "depth": _INTEGER}
_TRIALS = {
    "trials": _INTEGER,
    "target_stderr": _of_type("a number", int, float),
    "seed": _INTEGER,
    "variance_reduction": _FLAG,
    "truncate": _INTEGER,
    "progress": _FLAG,
}
_CONTEST = {"policy": _TEXT, "contenders": _INTEGER, "drop_beaten": _FLAG}
FIELDS = {
    "moves": {**_BOARD, "dice": _DICE},
    "check": {**_BOARD, "dice": _DICE, "move": _TEXT},
    "evaluate": _SEARCH,
    "analyse": {**_SEARCH, "dice": _DICE, **_TRIALS, **_CONTEST},
    "cube": {**_SEARCH, **_TRIALS},
    "rollout": {**_SEARCH, **_TRIALS, "policy": _TEXT},
    "stop": {"request": _ID},
}
_REQUIRED = ("position", "move")


@dataclass(frozen=True)
class Request:
    """A line as it was read. One that is at fault has an `error`, and its `id` if that is sound."""

    id: Id
    command: str = ""
    fields: Mapping[str, Any] = field(default_factory=dict)
    error: NardyError | None = None

    @property
    def rolls_out(self) -> bool:
        asks_for_trials = bool(self.fields.keys() & {"trials", "target_stderr"})
        return asks_for_trials or self.command == "rollout" or self.fields.get("policy") == "random"


def read_request(line: bytes) -> Request:
    request_id = None
    try:
        data = _decode(line)
        request_id = data.get("id") if _ID.fits(data.get("id")) else None
        envelope = {name: data.pop(name, None) for name in _ENVELOPE}
        envelope = _checked("a request", envelope, _ENVELOPE)
        if (version := envelope.get("version", VERSION)) != VERSION:
            raise InvalidArgumentError(f"this engine speaks version {VERSION}, not {version!r:.20}")
        command = envelope.get("command", "")
        choice("command", command, list(FIELDS))
        fields = _checked(command, data, FIELDS[command])
        for name in _REQUIRED:
            if name in FIELDS[command] and name not in fields:
                raise InvalidArgumentError(f"{command} needs the field {name!r}")
    except NardyError as error:
        return Request(request_id, error=error)
    if "stakes" in data:  # Here alone null means something: no cube, whatever an ID says.
        fields.setdefault("stakes", None)
    return Request(request_id, command, fields)


def _decode(line: bytes) -> dict[str, Any]:
    refuse_overlong(line)
    try:
        data = load_json(line.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise ParseError(f"byte {error.start + 1} of the line is not UTF-8") from None
    except json.JSONDecodeError as error:
        raise ParseError(f"not JSON at column {error.pos + 1}: {error.msg}") from None
    if not isinstance(data, dict):
        raise ParseError('expected an object, such as {"command": "evaluate", "position": "start"}')
    return data


def _checked(owner: str, data: Mapping[str, Any], kinds: Mapping[str, _Kind]) -> dict[str, Any]:
    """The fields that are not null."""
    fields = {}
    for name, value in data.items():
        if name not in kinds:
            raise InvalidArgumentError(
                f"{owner} has no field {name[:40]!r}; it has {', '.join(kinds)}"
            )
        if value is None:
            continue
        kind = kinds[name]
        if not kind.fits(value):
            raise InvalidArgumentError(f"{name} must be {kind.name}")
        fields[name] = _checked(name, value, kind.fields) if kind.fields else value
    return fields


class Stopped(NardyError):  # noqa: N818 - Clients see this name, and a stop is no fault.
    def __init__(self) -> None:
        super().__init__("the request was stopped")


def reply(request_id: Id, **body: object) -> bytes:
    message = {"id": request_id, "version": VERSION, **body}
    return json.dumps(message, default=plain, allow_nan=False).encode() + b"\n"


def error_reply(request_id: Id, error: Exception) -> bytes:
    kind = type(error).__name__ if isinstance(error, NardyError) else "InternalError"
    message = complaint(error)[:_MOST_MESSAGE_CHARACTERS]
    return reply(request_id, error={"type": kind, "message": message})
