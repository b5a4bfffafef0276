"""Checks of plain arguments, worded alike everywhere."""

from collections.abc import Sequence
from operator import index
from typing import Any, TypeVar

from nardy._support.errors import InvalidArgumentError, NardyError

T = TypeVar("T")


def integer(
    name: str, value: Any, low: int, high: int, error: type[NardyError] = InvalidArgumentError
) -> int:
    """`value` as an int from `low` to `high`. NumPy's integers pass; floats and bools do not."""
    try:
        if not isinstance(value, bool) and low <= index(value) <= high:
            return index(value)
    except TypeError:
        pass
    is_vast = isinstance(value, int) and value.bit_length() > 1000  # Python refuses to print those.
    shown = "so vast a number" if is_vast else f"{value!r:.80}"
    message = f"{name} must be an integer from {low} to {high}, not {shown}"
    raise error(message, code="out_of_range", field=name, low=low, high=high, value=shown)


def choice(name: str, value: object, choices: Sequence[str]) -> int:
    """The place of `value` among `choices`."""
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(map(repr, choices[:-1]))
        raise InvalidArgumentError(f"{name} must be {listed} or {choices[-1]!r}, not {value!r:.80}")
    return choices.index(value)


def instance(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise InvalidArgumentError(f"{name} must be a {kind.__name__}, not {value!r:.80}")
    return value
