"""Who chooses the moves."""

import os
import random
import shlex
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache, partial
from numbers import Real
from typing import Any, Literal, NamedTuple, get_args

from nardy import _core
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._networks.callbacks import Chooser, Evaluator, chosen, evaluated
from nardy._networks.network import Network, ShippedName, Weights, network_for
from nardy._rules.rules import GameName, Rules
from nardy._rules.stakes import Stakes, optional_stakes
from nardy._support.checks import choice, instance, integer
from nardy._support.errors import InvalidArgumentError, NardyWarning

Policy = Literal["network", "greedy", "random"]

MAX_DEPTH = _core.MAX_DEPTH
PLAYER_NAMES = (
    "network, large, v1, greedy, random or a weights file, with a depth if wanted (network:1); "
    "level:1 to level:5; or engine:COMMAND"
)
_LONGEST_TIMEOUT = 10**6


@dataclass(frozen=True, kw_only=True, repr=False)
class Player:
    """A way of choosing moves.

    Attributes:
        policy: "network", "greedy" (a quick crafted evaluation) or "random".
        depth: The rolls to look ahead, 0 to 3.
        weights: A Network, its file, or "large" or "v1", instead of the default one.
        evaluator: A function from `uint8[N, 2, 26]` boards to `float32[N, 5]` chances, instead of
            a network.
        level: From 1, a beginner, to 5, the engine's best, instead of all the above. The lower
            ones misjudge each position by a fixed amount, so the same dice give the same game.
        chooser: A function from `uint8[N, 2, 26]` boards and `uint8[N, 2]` dice to the boards
            after its moves, as `batch.best_moves` gives them, instead of all the above.
        engine: The words of a command that answers `decide` in JSON lines, instead of all the
            above. No shell reads them.
        timeout: The seconds that an engine may take over one decision, or to start.
    """

    __module__ = "nardy"

    policy: Policy = "network"
    depth: int = 0
    weights: Weights | None = None
    evaluator: Evaluator | None = None
    level: int | None = None
    chooser: Chooser | None = None
    engine: Sequence[str] | None = None
    timeout: float = 60

    def __post_init__(self) -> None:
        choice("policy", self.policy, get_args(Policy))
        object.__setattr__(self, "depth", integer("depth", self.depth, 0, MAX_DEPTH))
        if self.evaluator is not None and not callable(self.evaluator):
            raise InvalidArgumentError(f"evaluator must be callable, not {self.evaluator!r:.80}")
        if self.evaluator is not None and self.weights is not None:
            raise InvalidArgumentError("give weights or an evaluator, not both")
        if self.policy != "network" and (self.evaluator is not None or self.weights is not None):
            raise InvalidArgumentError(f"the {self.policy} policy takes no weights or evaluator")
        if self.policy == "random" and self.depth:
            raise InvalidArgumentError("the random policy does not look ahead: leave depth at 0")
        if self.chooser is not None or self.engine is not None:
            self._take_outsider()
        elif self.level is not None:
            self._take_level(integer("level", self.level, 1, len(_core.LEVELS)))
        if self.engine is None and self.timeout != Player.timeout:
            raise InvalidArgumentError("timeout is an option of engines")
        for name in ("level", "chooser", "engine", "timeout"):
            if getattr(self, name) is getattr(Player, name):
                del vars(self)[name]  # The other fields are keywords of `analyse`.

    @classmethod
    def parse(cls, name: str) -> "Player":
        """Reads a name as `nardy duel` does: "level:3", "large:1" or "engine:python mine.py"."""
        if instance("name", name, str).startswith("engine:"):
            return cls(engine=_words_of(name.removeprefix("engine:")))
        kind: Any
        kind, colon, number = name.rpartition(":")
        if not (colon and number.isascii() and number.isdigit() and len(number) < 4):
            kind, number = name, "0"
        if kind in get_args(Policy):
            return cls(policy=kind, depth=int(number))
        if kind == "level":
            return cls(level=int(number))
        if kind not in get_args(ShippedName) and not os.path.isfile(kind):  # noqa: PTH113
            raise InvalidArgumentError(
                f"{name!r:.200} is no player and no file: give {PLAYER_NAMES}"
            )
        return cls(depth=int(number), weights=kind)

    def choose(
        self, position: Position, dice: Sequence[int], *, stakes: Stakes | None = None
    ) -> Move:
        """This player's move. Without `stakes` it plays for points, with no cube."""
        rules = instance("position", position, Position).rules
        terms = optional_stakes(stakes)
        if self._is_outsider and position.outcome is None:
            return Move._of(position, self._native(rules).play(position._native, terms, dice))
        if self.policy == "random" and (moves := position.legal_moves(dice)):
            return random.choice(moves)
        engine = self._engine_for(rules).engine
        return Move._of(position, engine.best_move(position._board, terms, dice, self.depth))

    def _take_outsider(self) -> None:
        given = [f.name for f in fields(self)[:-1] if getattr(self, f.name) != f.default]
        if len(given) > 1:
            raise InvalidArgumentError(f"give {given[-1]} or {given[0]}, not both")
        if self.engine is None:
            if not callable(self.chooser):
                raise InvalidArgumentError(f"chooser must be callable, not {self.chooser!r:.80}")
            return
        from nardy._networks.programs import Programs

        words = self.engine if isinstance(self.engine, list | tuple) else []
        if not words or not all(isinstance(word, str | os.PathLike) for word in words):
            raise InvalidArgumentError(
                f"engine must be a list of words, such as ['python', 'mine.py'], "
                f"not {self.engine!r:.80}"
            )
        if not (isinstance(self.timeout, Real) and 0 < self.timeout <= _LONGEST_TIMEOUT):
            raise InvalidArgumentError(
                f"timeout must be above 0 and at most {_LONGEST_TIMEOUT}, not {self.timeout!r:.80}"
            )
        command = tuple(map(os.fsdecode, words))
        vars(self).update(engine=command, _programs=Programs(command, self.timeout))

    @property
    def _is_outsider(self) -> bool:
        return self.chooser is not None or self.engine is not None

    @property
    def _has_network(self) -> bool:
        return self.policy == "network" and self.evaluator is None and not self._is_outsider

    def _dismiss(self) -> None:
        """Ends an engine's processes. A later question starts another."""
        if self.engine is not None:
            vars(self)["_programs"].close()

    def _take_level(self, level: int) -> None:
        depth, _ = _core.LEVELS[level - 1]
        has_more = (
            self.policy != "network" or self.weights is not None or self.evaluator is not None
        )
        if has_more or self.depth not in (0, depth):
            raise InvalidArgumentError("a level sets the policy, the depth and the weights itself")
        object.__setattr__(self, "level", level)
        object.__setattr__(self, "depth", depth)

    def _network(self, game: GameName, usual: ShippedName) -> Network:
        name = _core.LEVELS[self.level - 1][1] if self.level else usual
        return network_for(game, self.weights, name)

    def _engine_for(
        self, rules: Rules, usual: ShippedName = "default", behaviour: int = _core.BEHAVIOUR
    ) -> "PlayerEngine":
        """This player under these rules. `usual` is the network to use if it names none."""
        if not self._has_network:
            judge = self.policy if self.evaluator is None else partial(evaluated, self.evaluator)
            return PlayerEngine(_core.Engine(rules._native, judge, behaviour, 0))
        seat = _network_engine(rules, self._network(rules.game, usual), behaviour, self.level or 0)
        if seat.warning:
            warnings.warn(seat.warning, NardyWarning, stacklevel=3)
        return seat

    def _native(
        self, rules: Rules, usual: ShippedName = "default", behaviour: int = _core.BEHAVIOUR
    ) -> _core.Player:
        if self.chooser is not None:
            return _core.Player.outsider(rules._native, partial(chosen, self.chooser, rules), None)
        if self.engine is not None:
            name = f"the engine {shlex.join(self.engine)!r:.200}"
            return _core.Player.outsider(rules._native, vars(self)["_programs"].ask, name)
        engine = self._engine_for(rules, usual, behaviour).engine
        return _core.Player(engine, self.depth, self.policy == "network")

    def __repr__(self) -> str:
        if self.level:
            return f"Player(level={self.level})"
        given = (f.name for f in fields(self) if getattr(self, f.name) != f.default)
        return f"Player({', '.join(f'{name}={getattr(self, name)!r}' for name in given)})"


def as_player(name: str, player: Player | str, rules: Rules) -> Player:
    """From a Player or its name, with a file of weights read once and for all."""
    if not isinstance(player, Player | str):
        raise InvalidArgumentError(f"{name} must be a Player or its name, not {player!r:.80}")
    player = Player.parse(player) if isinstance(player, str) else player
    if player.weights is None:
        return player
    return replace(player, weights=network_for(rules.game, player.weights))


def _words_of(command: str) -> list[str]:
    """Quotes join words. A backslash is left alone on Windows, where paths have them."""
    try:
        return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise InvalidArgumentError(f"cannot read the command {command!r:.200}: {error}") from None


class PlayerEngine(NamedTuple):
    """A player's means of judging under one set of rules, and what results must say of it."""

    engine: _core.Engine
    warning: str | None = None


@lru_cache(maxsize=16)
def _network_engine(rules: Rules, network: Network, behaviour: int, level: int) -> PlayerEngine:
    """Kept, since an engine's scratch space costs more to make than an evaluation."""
    engine = _core.Engine(rules._native, network._native, behaviour, level)
    return PlayerEngine(engine, network._warning(rules))
