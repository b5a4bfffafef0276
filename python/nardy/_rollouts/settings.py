"""What a rollout is asked to do: where its trials start, how they are played, when they stop."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from numbers import Real
from typing import NamedTuple

from nardy import _core
from nardy._analysis.evaluation import Conditions
from nardy._networks.network import network_for
from nardy._networks.player import Player
from nardy._rules.rules import GameName, Rules
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError

Progress = Callable[[int, int], object]

DEFAULT_TRIALS = 1296
MAX_SEED = 2**64 - 1
MAX_TRUNCATE = 10_000


class FirstCube(IntEnum):
    """Where a start stands with its first cube decision."""

    OPEN = 0
    HELD = 1
    DOUBLED = 2


class Candidate(NamedTuple):
    """A board from which trials begin. After a play, the opponent is on roll."""

    board: bytes
    opponent_on_roll: bool = False
    cube: FirstCube = FirstCube.OPEN


class Comparison(NamedTuple):
    """Starts that are compared on the same dice."""

    table: Conditions
    starts: Sequence[Candidate]


@dataclass(frozen=True)
class RolloutSettings:
    """How trials are played: all that decides their results, apart from where they start."""

    player: Player
    variance_reduction: bool
    truncate: int
    seed: int
    opponent: Player | None = None

    @classmethod
    def of(
        cls, player: Player, variance_reduction: bool | None, truncate: int | None, seed: int
    ) -> "RolloutSettings":
        """From the options as users give them."""
        if variance_reduction is None:
            variance_reduction = player.policy == "network"
        return cls(
            player,
            instance("variance_reduction", variance_reduction, bool),
            0 if truncate is None else integer("truncate", truncate, 1, MAX_TRUNCATE),
            integer("seed", seed, 0, MAX_SEED),
        )

    @property
    def judge(self) -> Player | None:
        """The shipped network measures luck and cut-off trials in duels and for simple policies."""
        needed = self.variance_reduction or self.truncate
        return Player() if needed and (self.opponent or self.player.policy != "network") else None

    @property
    def players(self) -> Mapping[str, Player]:
        """Everyone who takes part, by role."""
        roles = {"player": self.player, "opponent": self.opponent, "judge": self.judge}
        return {role: player for role, player in roles.items() if player is not None}

    def digests(self, game: GameName) -> dict[str, str]:
        """The networks that take part, by role."""
        return {
            role: network_for(game, player.weights).digest
            for role, player in self.players.items()
            if player.policy == "network" and player.evaluator is None
        }

    def loaded(self, game: GameName) -> "RolloutSettings":
        """With its files of weights read, so that they can travel and can no longer change."""

        def load(player: Player) -> Player:
            if player.weights is None:
                return player
            return replace(player, weights=network_for(game, player.weights))

        opponent = self.opponent and load(self.opponent)
        return replace(self, player=load(self.player), opponent=opponent)

    def job(self, rules: Rules) -> _core.Job:
        return _core.Job(
            rules._native,
            self.player._native(rules),
            opponent=self.opponent._native(rules) if self.opponent else None,
            judge=self.judge._model(rules) if self.judge else None,
            sift=self.opponent is None,
            remove_luck=self.variance_reduction,
            opening=self.opponent is not None and rules.game == "backgammon",
            truncate=self.truncate,
            seed=self.seed,
        )


@dataclass(frozen=True)
class StopRule:
    """When a rollout ends."""

    trials: int
    target_stderr: float = 0
    drop_beaten: bool = False

    @classmethod
    def of(cls, trials: int | None, target: float | None, drop_beaten: bool = False) -> "StopRule":
        """From the options as users give them. A target alone sets no limit on the trials."""
        is_number = isinstance(target, Real) and not isinstance(target, bool)
        if target is not None and not (is_number and 0 < target <= sys.float_info.max):
            raise InvalidArgumentError(
                f"target_stderr must be a number above 0, not {target!r:.80}"
            )
        if trials is None:
            trials = DEFAULT_TRIALS if target is None else _core.MOST_TRIALS
        return cls(
            integer("trials", trials, 1, _core.MOST_TRIALS),
            float(target or 0),
            instance("drop_beaten", drop_beaten, bool),
        )

    @property
    def native(self) -> _core.StopRule:
        return _core.StopRule(self.trials, self.target_stderr, self.drop_beaten)


def checked_progress(progress: Progress | None) -> Progress | None:
    if progress is not None and not callable(progress):
        raise InvalidArgumentError(f"progress must be callable, not {progress!r:.80}")
    return progress


def reporter(progress: Progress | None, total: int) -> Callable[[int], object] | None:
    """A `progress(done, total)` option as the engine calls it."""
    report = checked_progress(progress)
    return report and (lambda done: report(done, total))
