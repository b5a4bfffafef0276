"""Who chooses the moves."""

import random
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from nardy import _core
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._networks.network import Network, ShippedName, Weights, network_for
from nardy._rules.rules import GameName, Rules
from nardy._rules.stakes import Stakes, optional_stakes
from nardy._support.checks import choice, instance, integer
from nardy._support.errors import InvalidArgumentError, NardyWarning

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Policy = Literal["network", "greedy", "random"]
Evaluator = Callable[["NDArray[np.uint8]"], "ArrayLike"]

MAX_DEPTH = _core.MAX_DEPTH


class _Level(NamedTuple):
    noise: float  # In points a game.
    depth: int
    network: ShippedName


LEVELS = {number: _Level(*level) for number, level in enumerate(_core.LEVELS, 1)}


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
    """

    __module__ = "nardy"

    policy: Policy = "network"
    depth: int = 0
    weights: Weights | None = None
    evaluator: Evaluator | None = None
    level: int | None = None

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
        if self.level is None:
            del vars(self)["level"]  # The other fields are keywords of `analyse`.
        else:
            self._take_level(integer("level", self.level, 1, len(LEVELS)))

    def choose(
        self, position: Position, dice: Sequence[int], *, stakes: Stakes | None = None
    ) -> Move:
        """This player's move. Without `stakes` it plays for points, with no cube."""
        rules = instance("position", position, Position).rules
        if self.policy == "random" and (moves := position.legal_moves(dice)):
            return random.choice(moves)
        engine = self._seated(rules).engine
        bits = engine.best_move(position._board, optional_stakes(stakes), dice, self.depth)
        return Move._of(position, bits)

    def _take_level(self, level: int) -> None:
        depth = LEVELS[level].depth
        has_more = (
            self.policy != "network" or self.weights is not None or self.evaluator is not None
        )
        if has_more or self.depth not in (0, depth):
            raise InvalidArgumentError("a level sets the policy, the depth and the weights itself")
        object.__setattr__(self, "level", level)
        object.__setattr__(self, "depth", depth)

    def _network(self, game: GameName, usual: ShippedName) -> Network:
        return network_for(game, self.weights, LEVELS[self.level].network if self.level else usual)

    def _seated(
        self, rules: Rules, usual: ShippedName = "default", behaviour: int = _core.BEHAVIOUR
    ) -> "Seat":
        """This player under these rules. `usual` is the network to use if it names none."""
        if self.evaluator is not None:
            model = _core.Model.external(partial(_checked_answer, self.evaluator))
        elif self.policy == "network":
            noise = LEVELS[self.level].noise if self.level else 0
            seat = _network_seat(rules, self._network(rules.game, usual), behaviour, noise)
            if seat.warning:
                warnings.warn(seat.warning, NardyWarning, stacklevel=3)
            return seat
        else:
            make = _core.Model.greedy if self.policy == "greedy" else _core.Model.random
            model = make(behaviour)
        return Seat(model, _core.Engine(rules._native, model))

    def _native(self, rules: Rules) -> _core.Player:
        return _core.Player(self._seated(rules).model, self.depth)

    def __repr__(self) -> str:
        if self.level:
            return f"Player(level={self.level})"
        given = (f.name for f in fields(self) if getattr(self, f.name) != f.default)
        return f"Player({', '.join(f'{name}={getattr(self, name)!r}' for name in given)})"


class Seat(NamedTuple):
    """A player's means of judging under one set of rules, and what results must say of it."""

    model: _core.Model
    engine: _core.Engine
    warning: str | None = None


@lru_cache(maxsize=16)
def _network_seat(rules: Rules, network: Network, behaviour: int, noise: float) -> Seat:
    """Kept, since an engine's scratch space costs more to make than an evaluation."""
    model = _core.Model.network(network._native, behaviour)
    if noise:
        model = _core.Model.noisy(model, noise)
    return Seat(model, _core.Engine(rules._native, model), network._warning(rules))


def _checked_answer(evaluator: Evaluator, boards: "NDArray[np.uint8]") -> "NDArray[np.float32]":
    import numpy as np

    expected = (len(boards), 5)
    answer = evaluator(boards)
    try:
        chances = np.asarray(answer).astype(np.float32, "C", casting="same_kind", copy=False)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InvalidArgumentError(
            f"the evaluator must return an array of numbers of shape {expected}, "
            f"not a {type(answer).__name__}: {error}"
        ) from error
    if chances.shape != expected:
        raise InvalidArgumentError(
            f"the evaluator returned shape {chances.shape}, and {expected} is needed"
        )
    return chances
