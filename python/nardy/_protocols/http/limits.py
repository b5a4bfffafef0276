"""How much clients may ask of the server."""

from dataclasses import dataclass, fields
from typing import Any

from nardy._support.errors import InvalidArgumentError, NardyError

SMALL_BYTES = 250_000  # Of a request that carries no record, and of any request's headers.
BODIES_AT_ONCE = 3  # How many of the largest bodies may be in memory.


class Refused(NardyError):  # noqa: N818 - Clients see this name.
    """A request that is sound, but that this server does not take."""

    def __init__(self, status: int, code: str, cause: str, **values: Any) -> None:
        super().__init__(cause.format(**values), code=code, **values)
        self.status = status


@dataclass(frozen=True, kw_only=True)
class Limits:
    """`jobs` counts the rollouts and reviews that run at once."""

    bytes: int = 20_000_000
    depth: int = 3
    trials: int = 1_000_000
    seconds: float = 3600
    jobs: int = 4
    read_seconds: float = 30

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            if not getattr(self, name) > (-1 if name == "depth" else 0):
                flag = name.replace("_", "-")
                raise InvalidArgumentError(f"--max-{flag} cannot be {getattr(self, name)}")
