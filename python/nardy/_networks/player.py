"""Who chooses the moves."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from nardy import _core
from nardy._networks.network import Network, ShippedName, Weights, network_for
from nardy._rules.rules import Rules
from nardy._support.checks import choice, integer
from nardy._support.errors import InvalidArgumentError, NardyWarning

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Policy = Literal["network", "greedy", "random"]
Evaluator = Callable[["NDArray[np.uint8]"], "ArrayLike"]

MAX_DEPTH = _core.MAX_DEPTH


@dataclass(frozen=True, kw_only=True, repr=False)
class Player:
    """A way of choosing moves.

    Attributes:
        policy: "network", "greedy" (a quick crafted evaluation) or "random".
        depth: The rolls to look ahead, 0 to 3.
        weights: A Network, its file, or "large" or "v1", instead of the default one.
        evaluator: A function from `uint8[N, 2, 26]` boards to `float32[N, 5]` chances, instead of
            a network.
    """

    __module__ = "nardy"

    policy: Policy = "network"
    depth: int = 0
    weights: Weights | None = None
    evaluator: Evaluator | None = None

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

    def _seated(
        self, rules: Rules, usual: ShippedName = "default", behaviour: int = _core.BEHAVIOUR
    ) -> "Seat":
        """This player under these rules. `usual` is the network to use if it names none."""
        if self.evaluator is not None:
            model = _core.Model.external(partial(_checked_answer, self.evaluator))
        elif self.policy == "network":
            seat = _network_seat(rules, network_for(rules.game, self.weights, usual), behaviour)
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
        given = (f.name for f in fields(self) if getattr(self, f.name) != f.default)
        return f"Player({', '.join(f'{name}={getattr(self, name)!r}' for name in given)})"


class Seat(NamedTuple):
    """A player's means of judging under one set of rules, and what results must say of it."""

    model: _core.Model
    engine: _core.Engine
    warning: str | None = None


@lru_cache(maxsize=16)
def _network_seat(rules: Rules, network: Network, behaviour: int) -> Seat:
    """Kept, since an engine's scratch space costs more to make than an evaluation."""
    model = _core.Model.network(network._native, behaviour)
    warning = f"the network was not trained for '{rules}', so its estimates may be far out"
    return Seat(
        model, _core.Engine(rules._native, model), None if network.knows(rules) else warning
    )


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
