"""The C API's engine, made from Python's values. Cython takes the functions from `capi.pxd`."""

from typing import Any

from nardy._networks.network import Weights, network_for
from nardy._networks.player import Player
from nardy._rules.rules import Rules
from nardy._support.checks import instance
from nardy._support.errors import (
    IllegalMoveError,
    InvalidArgumentError,
    InvalidPositionError,
    NardyError,
    WeightsError,
)

__all__ = ["Engine", "error_of"]

# The statuses of nardy.h.
_INVALID_ARGUMENT, _INVALID_POSITION, _ILLEGAL_MOVE, _INVALID_WEIGHTS = 1, 2, 3, 4
_BUFFER_TOO_SMALL, _OUT_OF_MEMORY = 5, 7


def error_of(status: int, message: str) -> Exception:
    """The exception that a C call's status stands for."""
    if status == _ILLEGAL_MOVE:
        return IllegalMoveError(message, "illegal")  # A status does not name the rule.
    kinds: dict[int, type[Exception]] = {
        _INVALID_ARGUMENT: InvalidArgumentError,
        _INVALID_POSITION: InvalidPositionError,
        _INVALID_WEIGHTS: WeightsError,
        _BUFFER_TOO_SMALL: InvalidArgumentError,
        _OUT_OF_MEMORY: MemoryError,
    }
    return kinds.get(status, NardyError)(message)


class Engine:
    """Rules and a network, for compiled code. Any number of threads may share one.

    Args:
        rules: The game and its options.
        weights: A Network or its file, instead of the shipped one.
    """

    __slots__ = ("_native", "_network", "_rules")

    def __init__(self, rules: Rules, *, weights: Weights | None = None) -> None:
        self._rules = instance("rules", rules, Rules)
        self._network = network_for(rules.game, weights)
        self._native = (
            rules._engine
            if weights is None
            else Player(weights=self._network)._engine_for(rules).engine
        )

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def address(self) -> int:
        """Of the `nardy_engine`, which lives at least as long as this object."""
        return self._native.address

    def __getstate__(self) -> dict[str, Any]:
        return {"rules": self._rules, "weights": self._network}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Engine.__init__(self, **state)

    def __repr__(self) -> str:
        return f"<Engine for {self._rules}; {self._network.digest[:12]}>"
