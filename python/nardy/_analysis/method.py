"""How many rows are judged, in the forms that a checkpoint and an output record."""

import hashlib
import json
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, get_args

from nardy import _core
from nardy._analysis.request import TASK_NAMES
from nardy._rollouts.checkpoint import as_begun, refuse_evaluators
from nardy._rollouts.settings import Settings
from nardy._rules.rules import GameName
from nardy._support.errors import WeightsError
from nardy._support.files import StrPath
from nardy._support.journal import Journal, begun_job, journal

_OPTIONS = (
    "rolls_out",
    "short_rollouts",
    "filter",
    "contenders",
    "drop_beaten",
    "seed",
    "variance_reduction",
    "truncate",
)


@dataclass(frozen=True)
class Method:
    settings: Settings
    shared_dice: bool = True

    @property
    def task(self) -> str:
        return TASK_NAMES[self.settings.task]

    @cached_property
    def stamp(self) -> str:
        """The `job` column: the task, a digest of the options, the most trials and the target."""
        settings, weights = self.settings, self.settings.player.weights
        options = json.dumps([self._options(), settings.usual, getattr(weights, "digest", weights)])
        digest = hashlib.sha256(options.encode()).hexdigest()[:8]
        return f"{self.task}/{digest}/{settings.trials}/{settings.target_stderr}"

    def supersedes(self, stamp: object) -> bool:
        """Whether results with this stamp are this method's, or an earlier stage of them."""
        with suppress(ValueError):
            *method, trials, target = str(stamp).split("/")
            return method == self.stamp.split("/")[:2] and self.extends(int(trials), float(target))
        return False

    def extends(self, trials: int, target: float) -> bool:
        """Whether it plays at least the trials of a rollout that stopped by this rule."""
        return trials <= self.settings.trials and self.settings.target_stderr <= target

    def as_begun(self, checkpoint: StrPath) -> Self:
        """With the engine's methods and the shipped weights that began this journal."""
        begun = begun_job(checkpoint)
        behaviour, weights = begun.get("behaviour", 0), begun.get("weights")
        if behaviour not in range(1, _core.BEHAVIOUR + 1) or not isinstance(weights, dict):
            return self
        return replace(self, settings=as_begun(self.settings, int(behaviour), weights))

    def journal(self, checkpoint: StrPath) -> AbstractContextManager[Journal]:
        refuse_evaluators(self.settings)
        weights = {}
        for game in get_args(GameName):
            with suppress(WeightsError):
                weights[game] = self.settings.digests(game)
        engine = {"behaviour": self.settings.behaviour, "weights": weights}
        return journal(checkpoint, self._options() | engine)

    def _options(self) -> dict[str, object]:
        player, opening = self.settings.player, self.settings.options.get("opening")
        return {
            "task": self.task,
            "policy": player.policy,
            "depth": player.depth,
            **{name: getattr(self.settings, name) for name in _OPTIONS},
            "shared_dice": self.shared_dice,
            **({"opening": opening} if opening else {}),
        }
