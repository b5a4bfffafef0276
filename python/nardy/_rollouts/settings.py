"""The options of a search or a rollout, checked, with the engine's defaults filled in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Literal, Self

from nardy import _core
from nardy._networks.network import Network, ShippedName, Weights, network_for
from nardy._networks.player import Evaluator, Player, PlayerEngine, Policy
from nardy._rules.rules import GameName, Rules
from nardy._rules.stakes import Stakes
from nardy._support.checks import integer
from nardy._support.errors import InvalidArgumentError

Progress = Callable[[int, int], object]

# These are in the order of the engine's enums.
Effort = Literal["quick", "normal", "deep"]
Filter = Literal["normal", "wide", "none"]


class Task(IntEnum):
    EVALUATE = 0
    ROLL_OUT = 1
    MOVES = 2
    CUBE = 3


MAX_SEED = 2**64 - 1


@dataclass(frozen=True, kw_only=True)
class Settings:
    """As in src/engine/request.hpp, where 0 stands for none.

    Attributes:
        options: As they were given, for the engine.
        usual: The shipped network of whoever names none.
        behaviour: The engine's methods: the latest, unless a checkpoint was begun under others.
    """

    task: Task
    options: dict[str, Any]
    player: Player
    opponent: Player | None = None
    sprt: tuple[float, float] | None = None
    usual: ShippedName
    behaviour: int = _core.BEHAVIOUR
    filter: int
    short_rollouts: bool
    rolls_out: bool
    variance_reduction: bool
    truncate: int
    contenders: int
    seed: int
    trials: int
    target_stderr: float
    drop_beaten: bool

    @classmethod
    def of(
        cls,
        task: Task,
        *,
        policy: Policy = "network",
        seed: int = 0,
        weights: Weights | None = None,
        evaluator: Evaluator | None = None,
        **options: Any,
    ) -> Self:
        """From the options as users give them."""
        options = {name: value for name, value in options.items() if value is not None}
        options.update(policy=policy, seed=integer("seed", seed, 0, MAX_SEED))
        settled = _core.Settings(task, options).fields()
        depth, large = settled.pop("depth"), settled.pop("large_network")
        player = Player(policy=policy, depth=depth, weights=weights, evaluator=evaluator)
        usual: ShippedName = "large" if large else "default"
        return cls(task=task, options=options, player=player, usual=usual, **settled)

    @property
    def native(self) -> _core.Settings:
        return _core.Settings(self.task, self.options)

    @property
    def stop_rule(self) -> _core.StopRule:
        return _core.StopRule(self.native, self.sprt)

    @property
    def players(self) -> Mapping[str, Player]:
        """Everyone who takes part, by role. The judge measures luck and cut-off trials."""
        judge = Player() if self.native.needs_judge(self.opponent is not None) else None
        roles = {"player": self.player, "opponent": self.opponent, "judge": judge}
        return {role: player for role, player in roles.items() if player is not None}

    def seat(self, rules: Rules, player: Player | None = None) -> PlayerEngine:
        return (player or self.player)._engine_for(rules, self.usual, self.behaviour)

    def engine(self, rules: Rules) -> tuple[_core.Engine, str | None]:
        """The engine for a request, and its warning. Under another policy it is only the judge."""
        if self.player.policy == "network":
            return self.seat(rules)[1:]
        is_latest = self.behaviour == _core.BEHAVIOUR
        return rules._engine if is_latest else self.seat(rules, Player()).engine, None

    def digests(self, game: GameName) -> dict[str, str]:
        """The networks that take part, by role."""
        return {
            role: player._network(game, self.usual).digest
            for role, player in self.players.items()
            if player.policy == "network" and player.evaluator is None and not player._is_outsider
        }

    def loaded(self, game: GameName) -> Self:
        """With its files of weights read, so that they can travel and can no longer change."""
        return self._with_weights(lambda weights: network_for(game, weights))

    def as_begun(self, behaviour: int, usual: ShippedName) -> Self:
        """As an earlier release, whose default network was `usual`, would have understood them."""

        def unless_default(weights: Weights) -> Weights | None:
            is_default = isinstance(weights, Network) and weights == Network.shipped(weights.game)
            return None if is_default else weights

        settings = self if usual == self.usual else self._with_weights(unless_default)
        return replace(settings, behaviour=behaviour, usual=usual)

    def understood(self, stakes: Stakes) -> Stakes:
        reads_limit = _core.methods_of(self.behaviour)["reads_cube_limits"]
        return stakes if reads_limit else replace(stakes, cube_limit=None)

    def _with_weights(self, change: Callable[[Weights], Weights | None]) -> Self:
        def changed(player: Player) -> Player:
            if player.weights is None:
                return player
            return replace(player, weights=change(player.weights))

        opponent = self.opponent and changed(self.opponent)
        return replace(self, player=changed(self.player), opponent=opponent)

    def job(self, rules: Rules) -> _core.Job:
        how, judge = (rules, self.usual, self.behaviour), self.players.get("judge")
        return _core.Job(
            rules._native,
            self.native,
            self.player._native(*how),
            self.opponent._native(*how) if self.opponent else None,
            self.seat(rules, judge).model if judge else None,
        )


def checked_progress(progress: Progress | None) -> Progress | None:
    if progress is not None and not callable(progress):
        raise InvalidArgumentError(f"progress must be callable, not {progress!r:.80}")
    return progress


def reporter(progress: Progress | None, total: int) -> Callable[[int], object] | None:
    """A `progress(done, total)` option as the engine calls it."""
    report = checked_progress(progress)
    return report and (lambda done: report(done, total))


USUAL_DEPTH = Settings.of(Task.MOVES).player.depth
