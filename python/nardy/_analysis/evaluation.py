"""What a position is worth."""

from dataclasses import dataclass, fields
from typing import Any

from nardy import _core
from nardy._board.position import Position
from nardy._networks.callbacks import Evaluator
from nardy._networks.network import Weights
from nardy._networks.player import Player
from nardy._rules.stakes import Stakes, optional_stakes
from nardy._support.checks import instance
from nardy._support.threads import thread_count

CHANCES = ("win", "win_gammon", "win_backgammon", "lose_gammon", "lose_backgammon")
POINTS = (2, 1, 1, -1, -1)  # The equity is `chances @ POINTS - 1`.
_QUICK_FIELDS = ("equity", *CHANCES, "cubeless_equity", "uncertainty")


@dataclass(frozen=True, kw_only=True, repr=False)
class Evaluation:
    """The chances and the equity of the side on roll. A win includes gammons, and so on.

    Attributes:
        equity: Points a game. With stakes it is cubeful, and scaled so that winning or losing the
            current cube is +1 or -1.
        cubeless_equity: Points a game without a cube, with gammons counted.
        match_win: The chance to win the match, or None outside one.
        uncertainty: The likely error of `equity`: about 94% of errors are within twice this. It is
            0 for an exact value, and None for a rollout that you asked for or your own `evaluator`.
        warning: Why it should not be trusted: the network was not trained under these rules.
    """

    __module__ = "nardy"

    equity: float
    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float
    cubeless_equity: float
    match_win: float | None = None
    uncertainty: float | None = None
    warning: str | None = None

    def __repr__(self) -> str:
        return brief_repr(self)


def brief_repr(result: Any) -> str:
    """A dataclass with its own fields first, floats rounded, and no field that is None."""
    own = vars(type(result)).get("__annotations__", {})
    names = sorted((field.name for field in fields(result)), key=lambda name: name not in own)
    values = ((name, getattr(result, name)) for name in names)
    shown = (
        f"{name}={value:.4f}" if isinstance(value, float) else f"{name}={value!r}"
        for name, value in values
        if value is not None
    )
    return f"{type(result).__name__}({', '.join(shown)})"


def evaluate(
    position: Position,
    *,
    depth: int = 0,
    stakes: Stakes | None = None,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
) -> Evaluation:
    """What a position is worth to the side on roll, before it doubles or rolls.

    Args:
        position: Any position. A finished game gives its result.
        depth: 0 is the network alone; each further one, up to 3, averages over the next 21 rolls.
        stakes: The cube and the score. None is cubeless, with gammons counted.
        weights: A Network, its file, or "large" or "v1", instead of the default one.
        evaluator: A function from `uint8[N, 2, 26]` boards to `float32[N, 5]` chances, instead of
            a network.
        threads: The most threads to use; None is every core. The result does not depend on it.
    """
    plain = stakes is None and weights is None and evaluator is None and threads is None
    if plain and type(position) is Position and type(depth) is int and depth == 0:
        return _core.evaluate(position._rules._address, position._board, Evaluation, _QUICK_FIELDS)
    rules = instance("position", position, Position).rules
    player = Player(depth=depth, weights=weights, evaluator=evaluator)
    engine, warning = player._engine_for(rules)
    options = {"task": "evaluate", "depth": player.depth}
    request = _core.Request(engine, options, position._board, optional_stakes(stakes), None, (), 0)
    return Evaluation(**request.answer(thread_count(threads)), warning=warning)
