"""What can go wrong with a long job."""

from nardy._errors import NardyError


class CheckpointError(NardyError, ValueError):
    """A checkpoint is damaged, or is another job's. The file is left as it was."""


class WorkerError(NardyError, RuntimeError):
    """An executor failed, or one of its workers has other weights or another engine."""
