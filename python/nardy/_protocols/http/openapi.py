"""The OpenAPI description, made from the core's JSON Schema."""

import json
from typing import Any

from nardy import _core

_FAILURES = {
    400: "The request is at fault.",
    403: "The Host or the Origin is foreign.",
    408: "The request did not arrive in time.",
    413: "The request is too large.",
    422: "It asks for more work than this server allows.",
    429: "The server has no room for it now.",
}


def description(paths: dict[str, str]) -> bytes:
    """`paths` gives the command at each path."""
    schema = _core.json_schema()
    commands = {path: (name, schema["commands"][name]) for path, name in paths.items()}
    document = {
        "openapi": "3.1.0",
        "info": {"title": "nardy", "version": schema["release"]},
        "paths": {
            path: {"post": _operation(name, command, schema["$defs"])}
            for path, (name, command) in commands.items()
        },
        "components": {"schemas": schema["$defs"]},
    }
    return json.dumps(document).replace("#/$defs/", "#/components/schemas/").encode()


def _operation(name: str, command: dict[str, Any], types: dict[str, Any]) -> dict[str, Any]:
    success = {
        "description": "The result. With `progress` or `partial`, other lines may come first.",
        "content": _reply("result", command["result"]) | {"application/x-ndjson": {}},
    }
    failures = {
        str(status): {"description": cause, "content": _reply("error", "Fault")}
        for status, cause in _FAILURES.items()
    }
    request = {"application/json": {"schema": {"$ref": f"#/$defs/{command['request']}"}}}
    return {
        "operationId": name,
        "summary": types[command["request"]]["description"],
        "requestBody": {"required": True, "content": request},
        "responses": {"200": success, **failures},
    }


def _reply(field: str, type_name: str) -> dict[str, Any]:
    properties = {
        "id": {"type": ["string", "integer", "null"]},
        "version": {"type": "integer"},
        field: {"$ref": f"#/$defs/{type_name}"},
    }
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    return {"application/json": {"schema": schema}}
