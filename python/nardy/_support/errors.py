"""The package's exceptions."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nardy._analysis.duel import Duel


class NardyError(Exception):
    """The base of every error that nardy raises.

    Attributes:
        code: A stable name for the fault, such as "out_of_range".
        values: What the message says of it, by name.
    """

    code = "error"

    def __init__(self, *args: object, code: str | None = None, **values: Any) -> None:
        super().__init__(*args)
        self.code = code or self.code
        self.values = values


class InvalidArgumentError(NardyError, ValueError):
    """An argument or an option is out of range, or does not fit the others."""

    code = "invalid_argument"


class InvalidPositionError(NardyError, ValueError):
    """The rules do not admit this board."""

    code = "invalid_position"


class ParseError(NardyError, ValueError):
    """Text or a file cannot be read. The message says where."""

    code = "unreadable"


class WeightsError(NardyError, ValueError):
    """A weights file is missing, damaged, or made for another game or architecture."""

    code = "bad_weights"


class IllegalMoveError(NardyError, ValueError):
    """A play breaks a rule. `reason` names the rule, such as "head" or "six_block"."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message, code=reason)
        self.reason = reason

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.reason), self.__dict__


class CheckpointError(NardyError, ValueError):
    """A checkpoint is damaged, or is another job's. The file is left as it was."""

    code = "bad_checkpoint"


class WorkerError(NardyError, RuntimeError):
    """An executor failed, or one of its workers has other weights or another engine."""

    code = "worker_failed"


class PlayerError(NardyError, RuntimeError):
    """A chooser or an engine broke a rule, crashed or took too long. `values` has the position.

    Attributes:
        duel: The result of the games so far, if a duel had finished any.
    """

    code = "player_failed"
    duel: "Duel | None" = None


class NardyWarning(UserWarning):
    """The input is valid and the work goes on, but the result may not be what was meant."""

    __module__ = "nardy"


_BY_TYPE = {error.__name__: error for error in [*NardyError.__subclasses__(), NardyError]}

# Tracebacks and pickles show the names that users import.
for _error in _BY_TYPE.values():
    _error.__module__ = "nardy"


def error_of(form: dict[str, Any]) -> NardyError:
    """The exception for an error of the core: its `type`, `code`, `values` and `message`."""
    kind, message = _BY_TYPE.get(form["type"], NardyError), form["message"]
    error = IllegalMoveError(message, form["code"]) if kind is IllegalMoveError else kind(message)
    error.code, error.values = form["code"], form["values"]
    return error


def form_of(error: Exception) -> dict[str, Any]:
    """The inverse of `error_of`. An exception that is not nardy's own is a fault of nardy's."""
    if not isinstance(error, NardyError):
        message = f"internal error: {error!r}"
        return {"type": "InternalError", "code": "internal", "values": {}, "message": message}
    # A private subclass goes by the name that the docs list.
    kind = next((k for k in NardyError.__subclasses__() if isinstance(error, k)), NardyError)
    return {
        "type": kind.__name__,
        "code": error.code,
        "values": error.values,
        "message": str(error),
    }
