"""What a position is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from nardy import _core
from nardy._board.position import Position
from nardy._networks.player import Evaluator, Player
from nardy._rules.rules import Rules
from nardy._rules.stakes import Stakes
from nardy._support.checks import instance
from nardy._support.errors import InvalidArgumentError
from nardy._support.threads import thread_count

if TYPE_CHECKING:
    from nardy._networks.network import Weights

MAX_AWAY = 99

CHANCES = ("win", "win_gammon", "win_backgammon", "lose_gammon", "lose_backgammon")
_OWNERS = (None, "mine", "theirs")  # In the order of the engine's enum.


@dataclass(frozen=True, kw_only=True, repr=False)
class Evaluation:
    """The chances and the equity of the side on roll. A win includes gammons, and so on.

    Attributes:
        equity: Points a game. With stakes it is cubeful, and scaled so that winning or losing the
            current cube is +1 or -1.
        cubeless_equity: Points a game without a cube, with gammons counted.
        match_win: The chance to win the match, or None outside one.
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


class Conditions:
    """The rules and the stakes that a call is about, as the engine wants them."""

    def __init__(self, rules: Rules, stakes: Stakes | None) -> None:
        self.rules = rules
        self.stakes = None if stakes is None else instance("stakes", stakes, Stakes)
        self.native_stakes = _native_stakes(stakes)

    @classmethod
    def of(cls, position: Position, stakes: Stakes | None) -> "Conditions":
        return cls(instance("position", position, Position).rules, stakes)

    def worth(self, chances: Sequence[float], equity: float) -> dict[str, Any]:
        """The fields of an Evaluation."""
        win, win_gammon, win_backgammon, lose_gammon, lose_backgammon = chances
        cubeless = 2 * win - 1 + win_gammon + win_backgammon - lose_gammon - lose_backgammon
        match_win = None
        if self.stakes is not None and self.stakes.match_length:
            match_win = _core.match_win(self.rules._native, self.native_stakes, equity)
        return dict(
            zip(CHANCES, chances, strict=True),
            equity=equity,
            cubeless_equity=equity if self.stakes is None else cubeless,
            match_win=match_win,
        )


def _native_stakes(stakes: Stakes | None) -> _core.Stakes:
    if stakes is None:
        return _core.Stakes()
    mine, theirs = (stakes.match_length - won if stakes.match_length else 0 for won in stakes.score)
    if max(mine, theirs) > MAX_AWAY:
        raise InvalidArgumentError(
            f"a side can be at most {MAX_AWAY} points from winning, not {max(mine, theirs)}"
        )
    owner = _OWNERS.index(stakes.owner)
    return _core.Stakes(
        stakes.cube, owner, mine, theirs, stakes.crawford, stakes.jacoby, stakes.beavers
    )


def evaluate(
    position: Position,
    *,
    depth: int = 0,
    stakes: Stakes | None = None,
    weights: "Weights | None" = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
) -> Evaluation:
    """What a position is worth to the side on roll, before it doubles or rolls.

    Args:
        position: Any position. A finished game gives its result.
        depth: 0 is the network alone; each further one, up to 3, averages over the next 21 rolls.
        stakes: The cube and the score. None is cubeless, with gammons counted.
        weights: A Network or its file, instead of the shipped one.
        evaluator: A function from `uint8[N, 2, 26]` boards to `float32[N, 5]` chances, instead of
            a network.
        threads: The most threads to use; None is every core. The result does not depend on it.
    """
    table = Conditions.of(position, stakes)
    player = Player(depth=depth, weights=weights, evaluator=evaluator)._native(table.rules)
    chances, equity, _ = _core.assess(
        table.rules._native, player, position._board, table.native_stakes, thread_count(threads)
    )
    return Evaluation(**table.worth(chances, equity))
