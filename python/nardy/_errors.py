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
