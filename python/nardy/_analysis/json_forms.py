"""Results as JSON, as the commands of the core give them."""

import math
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any

from nardy._board.move import Move
from nardy._board.position import Position
from nardy._rules.rules import Rules
from nardy._rules.stakes import Stakes

Form = dict[str, Any]


def plain(value: object) -> object:
    """For `json.dumps`: positions, moves and rules are text, and other dataclasses objects."""
    if isinstance(value, Position | Move | Rules):
        return str(value)
    if isinstance(value, Stakes):
        return value._data()
    if is_dataclass(value):
        return _fields(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"{type(value).__name__} has no JSON form")


def result_fields(result: Any) -> Form:
    """A result by field. One trial's standard error is infinite, which JSON can only call null."""
    return {name: None if value == math.inf else value for name, value in _fields(result).items()}


def _fields(result: Any) -> Form:
    """The public ones, with a warning only where there is one."""
    form = {f.name: getattr(result, f.name) for f in fields(result) if not f.name.startswith("_")}
    if form.get("warning") is None:
        form.pop("warning", None)
    return form


def analysis_form(
    position: Position, dice: tuple[int, int], stakes: Stakes | None, ranked: Iterable[object]
) -> Form:
    moves = [result_fields(each) for each in ranked]
    return {"position": position, "dice": dice, "stakes": stakes, "moves": moves}


def worth_form(position: Position, stakes: Stakes | None, result: object) -> Form:
    """For an evaluation, a rollout or a cube decision."""
    return {"position": position, "stakes": stakes, **result_fields(result)}
