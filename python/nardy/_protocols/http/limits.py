"""How much one request may ask of the server."""

from dataclasses import dataclass, fields

from nardy._protocols.requests import Command, Rollout, Trials
from nardy._rollouts.settings import Settings, Task
from nardy._support.errors import InvalidArgumentError, NardyError


class Refused(NardyError):  # noqa: N818 - Clients see this name.
    """A request that is sound, but that this server does not take."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status


@dataclass(frozen=True, kw_only=True)
class Limits:
    """`jobs` counts the rollouts and reviews that run at once."""

    bytes: int = 20_000_000
    depth: int = 3
    trials: int = 1_000_000
    seconds: float = 3600
    jobs: int = 4

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            if not getattr(self, name) > (-1 if name == "depth" else 0):
                raise InvalidArgumentError(f"--max-{name} cannot be {getattr(self, name)}")

    def admitted(self, request: Command) -> Command:
        """The request, with a bound on its trials where it has only a target."""
        given = request.given()
        if "effort" in given or request.pace == "long":
            given = _implied(request) | given
        for name, most in (("depth", self.depth), ("trials", self.trials)):
            if given.get(name, 0) > most:
                raise Refused(422, f"{name} must be at most {most:,} on this server")
        if isinstance(request, Trials) and request.target_stderr and request.trials is None:
            return request.model_copy(update={"trials": self.trials})
        return request


def _implied(request: Command) -> dict[str, int]:
    """The depth and the trials that a request comes to without naming them."""
    task = Task.ROLL_OUT if isinstance(request, Rollout) else Task.MOVES
    named = {
        k: v
        for k, v in request.given().items()
        if k in ("effort", "policy", "trials", "target_stderr")
    }
    settings = Settings.of(task, **named)
    trials = settings.trials if settings.rolls_out and "target_stderr" not in named else 0
    return {"depth": settings.player.depth if "effort" in named else 0, "trials": trials}
