"""Who chooses the moves."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial
from typing import TYPE_CHECKING, Literal, get_args

from nardy import _core
from nardy._rules.rules import Rules
from nardy._support.checks import choice, integer
from nardy._support.errors import InvalidArgumentError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from nardy._networks.network import Weights

Policy = Literal["network", "greedy", "random"]
Evaluator = Callable[["NDArray[np.uint8]"], "ArrayLike"]

MAX_DEPTH = 3


@dataclass(frozen=True, kw_only=True, repr=False)
class Player:
    """A way of choosing moves.

    Attributes:
        policy: "network", "greedy" (a quick crafted evaluation) or "random".
        depth: The rolls to look ahead, 0 to 3.
        weights: A Network or its file, instead of the shipped one.
        evaluator: A function from `uint8[N, 2, 26]` boards to `float32[N, 5]` chances, instead of
            a network.
    """

    __module__ = "nardy"

    policy: Policy = "network"
    depth: int = 0
    weights: "Weights | None" = None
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

    def _model(self, rules: Rules) -> _core.Model:
        if self.evaluator is not None:
            return _core.Model.external(partial(_checked_answer, self.evaluator))
        if self.policy == "network":
            from nardy._networks.network import network_for

            return _core.Model.network(network_for(rules.game, self.weights)._native)
        return _core.Model.greedy() if self.policy == "greedy" else _core.Model.random()

    def _native(self, rules: Rules) -> _core.Player:
        return _core.Player(self._model(rules), self.depth)

    def __repr__(self) -> str:
        given = (f.name for f in fields(self) if getattr(self, f.name) != f.default)
        return f"Player({', '.join(f'{name}={getattr(self, name)!r}' for name in given)})"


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
