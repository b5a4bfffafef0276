"""What a game is played for: the cube, the match score and the optional rules of money play."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal, Self

from nardy import _core
from nardy._support.checks import instance

Owner = Literal["mine", "theirs"]

MAX_CUBE = _core.LARGEST_CUBE
MAX_POINTS = 999_999_999  # As many digits as a match file may give a score.
_FLAGS = "crawford", "jacoby", "beavers"


@dataclass(frozen=True, kw_only=True, repr=False)
class Stakes:
    """The cube and the score, seen by the side on roll.

    Attributes:
        cube: The cube's value, a power of two up to 32768.
        owner: "mine", "theirs", or None while the cube is in the middle.
        match_length: The points that win the match, or 0 for money play.
        score: The points won so far, as (mine, theirs).
        crawford: This is the Crawford game, which has no cube. Without it, a side that needs one
            point is in a later game.
        jacoby: In money play, gammons count only once the cube has been turned.
        beavers: In money play, the side that is doubled may redouble at once and keep the cube.
        cube_limit: The highest value that the cube may take, or None if none was agreed. A limit
            of 1 is play without the cube, for money or in a match.
    """

    __module__ = "nardy"

    cube: int = 1
    owner: Owner | None = None
    match_length: int = 0
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    jacoby: bool = False
    beavers: bool = False
    cube_limit: int | None = None  # Stored pickles lack it, and get this value from the class.

    def __post_init__(self) -> None:
        # Lists and NumPy numbers are welcome, but a Stakes must hash and compare as a value.
        data = self._native.to_json()
        self.__dict__.update(data, score=tuple(data["score"]))

    @classmethod
    def _of(cls, native: _core.Stakes) -> Self:
        stakes, data = object.__new__(cls), native.to_json()
        stakes.__dict__.update(data, score=tuple(data["score"]), _native=native)
        return stakes

    @cached_property
    def _native(self) -> _core.Stakes:
        given = self.__getstate__()
        flags = {name: bool(given[name]) for name in _FLAGS if given[name] in (0, 1)}
        return _core.Stakes(given | flags)

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def has_cube(self) -> bool:
        """Whether the cube is in use at all."""
        return self.cube_limit != 1

    @property
    def may_double(self) -> bool:
        """Whether the rules let the side on roll turn the cube."""
        return self._native.may_double

    @property
    def _cube_is_live(self) -> bool:
        """Whether doubling is allowed and could gain: not if the cube wins the match already."""
        return self._native.cube_is_live

    def swapped(self) -> Self:
        """The same stakes, seen by the other side."""
        return self._of(self._native.swapped())

    def _data(self) -> dict[str, Any]:
        """The fields as JSON holds them, which is without a cube limit unless there is one."""
        return self._native.to_json()

    def __repr__(self) -> str:
        given = (f.name for f in fields(self) if getattr(self, f.name) != f.default)
        return f"Stakes({', '.join(f'{name}={getattr(self, name)!r}' for name in given)})"


def optional_stakes(stakes: Stakes | None) -> _core.Stakes | None:
    """A `stakes=` option as the engine takes it."""
    return None if stakes is None else instance("stakes", stakes, Stakes)._native


def stakes_text(stakes: Stakes | None) -> str:
    return _core.stakes_text(optional_stakes(stakes))


def stakes_in(cell: object, otherwise: Stakes | None) -> Stakes | None:
    """A cell holds words, or in JSON the fields of Stakes, or nothing."""
    cell = cell if cell is None or isinstance(cell, dict) else str(cell)
    native = _core.read_stakes(cell, optional_stakes(otherwise))
    return Stakes._of(native) if native else None


def with_options(carried: Stakes | None, options: Mapping[str, Any]) -> Stakes | None:
    """`options` are fields of Stakes with the score as text, and "cubeful"."""
    native = _core.with_options(optional_stakes(carried), dict(options))
    return Stakes._of(native) if native else None
