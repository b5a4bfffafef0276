"""The `nardy` command.

Each module in `commands` is a command: its function `command` is given to
Typer, and its docstring is the help. Only the module that a run needs is imported.
"""

import os
import pkgutil
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer

import nardy
from nardy._cli import commands
from nardy._cli.hints import can_resume, hint
from nardy._cli.output import complain, silence
from nardy._support.errors import NardyError, NardyWarning

_XGID_BODY = re.compile(r"[-A-Pa-p]{26}:\S*")
_ALIASES = {"analyze": "analyse"}
_BAD_INPUT = 2
_INTERRUPTED = 130
_CLOSED_PIPE = 141

# Typer does not export Click's UsageError, and newer releases carry their own copy of Click.
_UsageError: type[Exception] = typer.BadParameter.__mro__[1]


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    sys.exit(run(sys.argv[1:] if arguments is None else arguments))


def run(arguments: Sequence[str]) -> int:
    """Runs a command line and returns its exit status."""
    try:
        with _warnings_as_complaints():
            status = _dispatch(arguments)
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        status = _INTERRUPTED
    except BrokenPipeError:
        silence(sys.stdout)
        return _CLOSED_PIPE
    except MemoryError:
        complain("out of memory: give less at a time")
        return _BAD_INPUT
    except (NardyError, OSError, _UsageError) as error:
        complain(_message(error) + hint(error, arguments))
        return _BAD_INPUT
    if status == _INTERRUPTED and can_resume(arguments):
        complain("stopped; the same command goes on from what was saved")
    return status


@contextmanager
def _warnings_as_complaints() -> Iterator[None]:
    """Each of nardy's own warnings is one plain line, said once."""
    said = set()
    usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if not issubclass(category, NardyWarning):
            usual(message, category, *where, **more)
        elif str(message) not in said:
            said.add(str(message))
            complain(f"warning: {message}")

    with warnings.catch_warnings():
        warnings.simplefilter("always", NardyWarning)
        warnings.showwarning = show
        yield


def _dispatch(arguments: Sequence[str]) -> int:
    # A bare XGID may begin with a dash, and would pass for an option.
    words = [f"XGID={word}" if _XGID_BODY.fullmatch(word) else word for word in arguments]
    first, *rest = words or ["--help"]
    first = _ALIASES.get(first, first)
    names = _command_names()
    app = _app([first] if first in names else names)
    try:
        status = app([first, *rest], prog_name="nardy", standalone_mode=False)
    except SystemExit as stop:
        # Typer answers a closed pipe with status 1, which here means an illegal play.
        if isinstance(stop.__context__, BrokenPipeError):
            return _CLOSED_PIPE
        raise
    return status if isinstance(status, int) else 0


def _command_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))


def _app(names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_root)
    for name in names:
        command = import_module(f"{commands.__name__}.{name}").command
        # Given outright, or the list of commands would cut the line short.
        app.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"nardy {nardy.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """A fast, exact engine for long nardy and backgammon.

    Try: nardy analyse "24:13 18 13 vs 24:14 17" 43
    """


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error.format_message() if hasattr(error, "format_message") else error)
