"""Lets commands share a group of options, which Typer has no way to declare."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Each keyword parameter whose type is a dataclass becomes the options that its fields are."""
    signature = inspect.signature(command, eval_str=True)
    groups: dict[str, tuple[type, list[str]]] = {}
    parameters = []
    for parameter in signature.parameters.values():
        group = parameter.annotation
        if isinstance(group, type) and is_dataclass(group):
            options = inspect.signature(group, eval_str=True).parameters
            groups[parameter.name] = (group, list(options))
            parameters += [each.replace(kind=each.KEYWORD_ONLY) for each in options.values()]
        else:
            parameters.append(parameter)

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        grouped = {
            name: group(**{option: arguments.pop(option) for option in options})
            for name, (group, options) in groups.items()
        }
        command(**arguments, **grouped)

    vars(wrapper)["__signature__"] = signature.replace(parameters=parameters)
    wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
    return wrapper


def given_options(group: Any) -> dict[str, Any]:
    values = ((field.name, getattr(group, field.name)) for field in fields(group))
    return {name: value for name, value in values if value is not None}
