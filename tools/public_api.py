"""Lists what programs may rely on: names, parameters, commands and flags, one fact a line.

    python tools/public_api.py    # adds what is new to tests/data/stored/public-api.txt

A released line is never removed. Since each parameter has its own, an addition changes none.
"""

import dataclasses
import importlib
import inspect
from pathlib import Path

import typer

from nardy import _cli, _status

PINNED = Path(__file__).resolve().parents[1] / "tests/data/stored/public-api.txt"
MODULES = ("nardy", "nardy.batch", "nardy.capi", "nardy.numba", "nardy.rl")
# Only nardy makes these, so that they may gain fields.
RESULTS = {"Choice", "CubeAction", "CubeAnalysis", "Decision", "Duel", "Evaluation", "GameReview"}
RESULTS |= {"Move", "PlayerReview", "RankedMove", "Review", "Rollout", "Rollouts", "Turn"}
PROTOCOLS = ("__getitem__", "__iter__", "__len__")


def parameters(name, function):
    """A parameter that is new and required shows as a change to the first line."""
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    required = [p.name for p in listed if p.default is p.empty and "VAR" not in p.kind.name]
    yield f"{name}({', '.join(required)})"
    for place, parameter in enumerate(listed):
        how = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"argument {place}"
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        yield f"{name}: {how} {parameter.name}{default}"


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("nardy")]
    for base in kind.__mro__[1:-1]:
        if not base.__name__.startswith("_") and base.__module__ in ("nardy", "builtins"):
            yield f"{name} is a {base.__name__}"
    constructed = any("__init__" in vars(base) for base in ours) and kind.__name__ not in RESULTS
    if constructed and inspect.isfunction(kind.__init__):
        yield from parameters(name, kind.__init__)
    fields = [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    declared = [key for base in ours for key in (*vars(base), *inspect.get_annotations(base))]
    for key in {*fields, *declared}:
        if key in PROTOCOLS or not key.startswith("_"):
            member = getattr(kind, key, None)
            if inspect.isfunction(member) or inspect.ismethod(member):
                yield from parameters(f"{name}.{key}", member)
            else:
                yield f"{name}.{key}"


def module_facts(module_name):
    module = importlib.import_module(module_name)
    for key in module.__all__:
        name, value = f"{module_name}.{key}", getattr(module, key)
        yield name
        if inspect.isclass(value):
            yield from members(name, value)
        elif inspect.isfunction(function := getattr(value, "py_func", value)):
            yield from parameters(name, function)


def command_facts():
    group = typer.main.get_command(_cli._app(_cli._command_names()))
    yield from (f"$ nardy {alias}" for alias in _cli._ALIASES)
    for name, command in group.commands.items():
        yield f"$ nardy {name}"
        for parameter in command.params:
            for flag in (*parameter.opts, *parameter.secondary_opts):
                if flag.startswith("-"):
                    yield f"$ nardy {name} {flag}"


def facts():
    compiled_in = parameters("nardy._status.error_of", _status.error_of)  # By capi.pxd.
    return {
        *command_facts(),
        *compiled_in,
        *(fact for name in MODULES for fact in module_facts(name)),
    }


def pinned():
    return set(PINNED.read_text().splitlines())


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted(pinned() | facts())) + "\n")
