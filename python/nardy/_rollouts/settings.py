"""The options of a search or a rollout, checked, with the engine's defaults filled in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from nardy import _core
from nardy._networks.network import ShippedName, read_once
from nardy._networks.player import Player, PlayerEngine
from nardy._rules.rules import GameName, Rules
from nardy._rules.stakes import Stakes
from nardy._support.checks import integer
from nardy._support.errors import InvalidArgumentError

Progress = Callable[[int, int], object]
Task = Literal["evaluate", "rollout", "analyse", "cube", "duel"]
Effort = Literal["quick", "normal", "deep"]
Filter = Literal["normal", "wide", "none"]  # In the order of the engine's enum.

MAX_SEED = 2**64 - 1


@dataclass(frozen=True, kw_only=True)
class Settings:
    """As in src/engine/job_spec.hpp, where 0 stands for none.

    Attributes:
        options: As they were given, for the engine.
        method: All that they come to, apart from the weights and from when a rollout stops.
        players: Everyone who takes part, by role. A judge measures luck and cut-off trials.
        usual: The shipped network of whoever names none.
        behaviour: The engine's methods: the latest, unless a checkpoint was begun under others.
    """

    options: dict[str, Any]
    method: dict[str, Any]
    trials: int
    target_stderr: float
    players: dict[str, Player]
    usual: ShippedName
    behaviour: int = _core.BEHAVIOUR

    @classmethod
    def of(cls, task: Task, arguments: Mapping[str, Any], **more: object) -> Self:
        """From the options among a public function's `arguments`. A file of weights is read now."""
        given = {name: arguments[name] for name in _core.OPTIONS if arguments.get(name) is not None}
        seed = integer("seed", arguments.get("seed", 0), 0, MAX_SEED)
        spec = _core.job_spec(options := dict(given, task=task, seed=seed, **more))
        if task == "duel":
            players = {"player": arguments["first"], "opponent": arguments["second"]}
        else:
            player = Player(
                policy=arguments.get("policy", "network"),
                depth=spec["method"]["depth"],
                weights=read_once(arguments.get("weights")),
                evaluator=arguments.get("evaluator"),
            )
            players = {"player": player}
        judge = {"judge": Player()} if spec.pop("needs_judge") else {}
        return cls(options=options, players=players | judge, **spec)

    def engine(self, rules: Rules) -> PlayerEngine:
        """The engine for a request, the judge's if there is one, with any player's warning."""
        how = rules, self.usual, self.behaviour
        seats = {role: player._engine_for(*how) for role, player in self.players.items()}
        engine = seats.pop("judge", seats["player"]).engine
        return PlayerEngine(engine, next((s.warning for s in seats.values() if s.warning), None))

    def seats(self, terms: Iterable[Rules]) -> list[tuple[_core.Engine, list[_core.Player]]]:
        """Who plays a batch's trials under each of these rules: an engine, and a duel's players."""
        roles = ("player", "opponent") if "opponent" in self.players else ()
        how, duelists = (self.usual, self.behaviour), [self.players[role] for role in roles]
        return [(self.engine(r).engine, [p._native(r, *how) for p in duelists]) for r in terms]

    def digests(self, game: GameName) -> dict[str, str]:
        """The networks that take part, by role."""
        players = ((role, player) for role, player in self.players.items() if player._has_network)
        return {role: player._network(game, self.usual).digest for role, player in players}

    def heeded(self, stakes: Stakes | None) -> Stakes | None:
        """A checkpoint of the first release goes on without the cube limit, as it began."""
        if stakes is None or _core.methods_of(self.behaviour)["reads_cube_limits"]:
            return stakes
        return replace(stakes, cube_limit=None)

    def extends(self, trials: int, target: float) -> bool:
        """Whether it plays at least the trials of a rollout that stopped by this rule."""
        return trials <= self.trials and self.target_stderr <= target


def checked_progress(progress: Progress | None) -> Progress | None:
    if progress is not None and not callable(progress):
        raise InvalidArgumentError(f"progress must be callable, not {progress!r:.80}")
    return progress


def reporter(progress: Progress | None, total: int) -> Callable[[int], object] | None:
    """A `progress(done, total)` option as the engine calls it."""
    report = checked_progress(progress)
    return report and (lambda done: report(done, total))
