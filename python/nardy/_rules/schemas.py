"""Rules and stakes as JSON objects, with the fields of their classes. Those check the ranges."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any, get_type_hints

from pydantic import create_model

from nardy._rules.rules import Rules
from nardy._rules.stakes import Stakes
from nardy._support.schema import Pair, Schema


def _optional_fields(options: type, **other_types: Any) -> dict[str, Any]:
    types = get_type_hints(options) | other_types
    return {field.name: (types[field.name] | None, None) for field in fields(options)}


if TYPE_CHECKING:
    RulesFields = Schema
    StakesFields = Schema
else:
    RulesFields = create_model("Rules", __base__=Schema, **_optional_fields(Rules))
    StakesFields = create_model(
        "Stakes", __base__=Schema, **_optional_fields(Stakes, score=Pair[int])
    )
