"""Checking JSON from outside against a pydantic model, with errors in nardy's own words.

pydantic is slow to import, so only the modules that read such JSON import this one.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, ValidationError
from pydantic_core import ErrorDetails

from nardy._support.errors import InvalidArgumentError

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)

Pair = Annotated[list[T], Field(min_length=2, max_length=2)]
Seat = Annotated[int, Field(ge=0, le=1)]
Place = tuple[str | int, ...]  # The way down to an object, such as ("games", 0, "turns", 3).

_JsonSchema = dict[str, Any]

_NOUNS = {  # One, and several.
    "string": ("a string", "strings"),
    "integer": ("an integer", "integers"),
    "number": ("a number", "numbers"),
    "boolean": ("true or false", "values that are true or false"),
    "object": ("an object", "objects"),
    "array": ("a list", "lists"),
}


def _stopping_early(schema: T) -> T:
    """Each list and object stops at its first fault, or a million of them would fill the memory."""
    if isinstance(schema, dict) and schema.get("type") in ("list", "dict"):
        schema["fail_fast"] = True
    if isinstance(schema, dict | list):
        for part in schema.values() if isinstance(schema, dict) else schema:
            _stopping_early(part)
    return schema


class Schema(BaseModel):
    """A JSON object. No value is converted to fit, and an unknown field is refused."""

    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> Any:
        return _stopping_early(handler(source))

    def given(self) -> dict[str, Any]:
        """The fields that are not null."""
        return {name: value for name, value in self if value is not None}


class Stored(Schema):
    """Part of a file, which has more fields than its reader needs."""

    model_config = ConfigDict(extra="ignore")


def checked(
    schema: type[Model],
    data: object,
    name: str,
    error: Callable[[Place, str], Exception] = lambda place, cause: InvalidArgumentError(cause),
) -> Model:
    """`data`, which messages call `name`, as a `schema`.

    At the first fault it raises `error(place, cause)`, with the place of the object that holds it.
    """
    try:
        return schema.model_validate(data)
    except ValidationError as found:
        # A misspelt field is also a missing one, and the spelling is the better clue.
        first = min(found.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise error(*_explained(_json_schema(schema), first, name)) from None


@cache
def _json_schema(schema: type[BaseModel]) -> _JsonSchema:
    return schema.model_json_schema()


def _explained(root: _JsonSchema, fault: ErrorDetails, name: str) -> tuple[Place, str]:
    """Follows the fault down the JSON Schema, so that a message says what the schema says."""
    node, path = root, fault["loc"]
    place: Place = ()
    for depth, key in enumerate(path):
        forms = _forms(root, node)
        if isinstance(key, int):
            items = [form["items"] for form in forms if "items" in form]
            if not items or not any("properties" in form for form in _forms(root, items[0])):
                break  # A list of plain values is described as a whole.
            node, place = items[0], path[: depth + 1]
            name = f"each of {name}" if depth + 1 == len(path) else "it"
            continue
        holder = next((form for form in forms if form.get("type") == "object"), None)
        if holder is None:
            break  # What is left of the path names the members of a union.
        fields, place = holder.get("properties", {}), path[:depth]
        if key not in fields and not holder.get("additionalProperties"):
            return place, f"{name} has no field {key[:40]!r}; it has {', '.join(fields)}"
        if fault["type"] == "missing" and depth + 1 == len(path):
            return place, f"{name} needs the field {key!r}"
        node = fields[key] if key in fields else holder["additionalProperties"]
        name = key if key in fields else repr(key[:40])
    wanted = [_described(root, form) for form in _forms(root, node)]
    return place, f"{name} must be {' or '.join(wanted)}"


def _forms(root: _JsonSchema, node: _JsonSchema) -> list[_JsonSchema]:
    """What a value may be, other than null."""
    if "$ref" in node:
        return _forms(root, root["$defs"][node["$ref"].rpartition("/")[2]])
    if "anyOf" in node:
        return [form for each in node["anyOf"] for form in _forms(root, each)]
    return [] if node.get("type") == "null" else [node]


def _described(root: _JsonSchema, form: _JsonSchema) -> str:
    if choices := form.get("enum", [form["const"]] if "const" in form else []):
        *others, last = map(repr, choices)
        return f"{', '.join(others)} or {last}" if others else last
    words = _NOUNS[form["type"]][0]
    if kinds := [each["type"] for each in _forms(root, form.get("items", {})) if "type" in each]:
        count = "two" if form.get("minItems") == form.get("maxItems") == 2 else "a list of"
        words = f"{count} {' or '.join(_NOUNS[kind][1] for kind in kinds)}"
    if "maxLength" in form:
        words += f" of at most {form['maxLength']:,} characters"
    if "minimum" in form:
        highest = f" to {form['maximum']}" if "maximum" in form else " up"
        words += f" from {form['minimum']}{highest}"
    return words
