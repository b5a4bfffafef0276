"""Which game is played, and under which options."""

from dataclasses import KW_ONLY, dataclass, fields
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from nardy import _core
from nardy._support.errors import InvalidArgumentError

GameName = Literal["long", "backgammon"]
Block = Literal["ahead", "home", "never", "free"]
SecondFromHead = Literal["doubles", "blocked", "any_double"]

OFF = 0
BAR = 25
COLUMNS = 26
ROLLS = tuple((high, low) for high in range(1, 7) for low in range(1, high + 1))
MAX_CHECKERS = 15


class Facts(NamedTuple):
    """What is said of a game outside its rules of movement, from src/rules/facts.hpp."""

    title: str
    gammon: str
    opens_with_both_dice: bool
    has_ids: bool
    hits: bool
    has_head_rule: bool
    largest_win: int


@dataclass(frozen=True, repr=False)
class Rules:
    """A game and its options. All but `checkers` belong to long nardy.

    Attributes:
        game: "long" or "backgammon".
        checkers: How many each side has, 1 to 15.
        block: When six points in a row may be held: with an opposing checker "ahead" of them,
            with one "home", "never", or always ("free").
        block_in_passing: Whether a forbidden block may stand in mid-turn.
        second_from_head: Which rolls let a second checker leave the head: the "doubles" 6-6, 4-4
            and 3-3 on the first turn; also a first double that is "blocked" for a single checker;
            or "any_double", on any turn.
    """

    __module__ = "nardy"

    game: GameName = "long"
    _: KW_ONLY
    checkers: int = MAX_CHECKERS
    block: Block = "ahead"
    block_in_passing: bool = False
    second_from_head: SecondFromHead = "doubles"

    if TYPE_CHECKING:

        @property
        def _native(self) -> _core.Rules: ...

    def __post_init__(self) -> None:
        given = self.__getstate__()
        if missing := [name for name, value in given.items() if value is None]:
            raise InvalidArgumentError(f"{missing[0]} cannot be None")
        native = _core.Rules(given)
        self.__dict__.update(native.to_json(), _native=native)

    @cached_property
    def _facts(self) -> Facts:
        return Facts(**self._native.facts)

    @cached_property
    def _engine(self) -> _core.Engine:
        """With the shipped networks. Equal rules share one, and with it its scratch space."""
        return _shipped_engine(self)

    @cached_property
    def _address(self) -> int:
        """Of `_engine`, for the calls that have no time to unwrap it."""
        return self._engine.address

    def _facing(self, point: int) -> int:
        """The other side's name for a point. The bar and off keep theirs."""
        return self._native.facing(point)

    def __str__(self) -> str:
        """The words that begin a position's text, such as `long block=home`."""
        return _core.rules_text(self._native)

    def __repr__(self) -> str:
        changed = (f.name for f in fields(self)[1:] if getattr(self, f.name) != f.default)
        options = "".join(f", {name}={getattr(self, name)!r}" for name in changed)
        return f"Rules({self.game!r}{options})"

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Rules.__init__(self, **state)


@lru_cache(maxsize=64)
def rules_of(native: _core.Rules) -> Rules:
    return Rules(**native.to_json())


@lru_cache(maxsize=16)
def _shipped_engine(rules: Rules) -> _core.Engine:
    return _core.Engine(rules._native)


LONG = Rules("long")
BACKGAMMON = Rules("backgammon")
