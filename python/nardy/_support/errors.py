"""The package's exceptions."""


class NardyError(Exception):
    """The base of every error that nardy raises."""


class InvalidArgumentError(NardyError, ValueError):
    """An argument or an option is out of range, or does not fit the others."""


class InvalidPositionError(NardyError, ValueError):
    """The rules do not admit this board."""


class ParseError(NardyError, ValueError):
    """Text or a file cannot be read. The message says where."""


class WeightsError(NardyError, ValueError):
    """A weights file is missing, damaged, or made for another game or architecture."""


class IllegalMoveError(NardyError, ValueError):
    """A play breaks a rule. `reason` names the rule, such as "head" or "six_block"."""

    reason: str

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.reason), self.__dict__


# Tracebacks and pickles show the names that users import.
for _error in (NardyError, *NardyError.__subclasses__()):
    _error.__module__ = "nardy"


class CheckpointError(NardyError, ValueError):
    """A checkpoint is damaged, or is another job's. The file is left as it was."""

    __module__ = "nardy"


class WorkerError(NardyError, RuntimeError):
    """An executor failed, or one of its workers has other weights or another engine."""

    __module__ = "nardy"


class NardyWarning(UserWarning):
    """The input is valid and the work goes on, but the result may not be what was meant."""

    __module__ = "nardy"
