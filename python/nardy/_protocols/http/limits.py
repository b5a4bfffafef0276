"""How much one request may ask of the server."""

from dataclasses import dataclass, fields

from nardy._networks.player import Player
from nardy._protocols.requests import Command, ReviewMatch, Rollout, Scores, Trials
from nardy._rollouts.settings import USUAL_DEPTH, Settings, Task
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
        """The request, with bounds where it leaves its trials or its depth to the server."""
        if request.pace == "instant":
            return request
        given = request.given()
        if "effort" in given or request.pace == "job":
            given = _implied(request) | given
        if "level" in given and Player(level=given["level"]).depth > self.depth:
            raise Refused(
                422, f"level {given['level']} searches deeper than this server's {self.depth}"
            )
        for name, most in (("depth", self.depth), ("trials", self.trials)):
            if given.get(name, 0) > most:
                raise Refused(422, f"{name} must be at most {most:,} on this server")
        if isinstance(request, Trials) and request.target_stderr and request.trials is None:
            return request.model_copy(update={"trials": self.trials})
        if isinstance(request, Scores) and self.depth == 0:
            return request.model_copy(update={"depth": 0})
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
    if isinstance(request, ReviewMatch) and request.effort == "deep":
        return {"depth": USUAL_DEPTH, "trials": trials}  # It searches before it rolls out.
    return {"depth": settings.player.depth if "effort" in named else 0, "trials": trials}
