"""What a game is played for: the cube, the match score and the optional rules of money play."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal, Self

from nardy import _core
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError

Owner = Literal["mine", "theirs"]

MAX_CUBE = _core.LARGEST_CUBE
USUAL_CUBE_LIMIT = 1024  # What other programs write where the players have agreed on none.
MAX_POINTS = 999_999_999  # As many digits as a match file may give a score.
_CUBELESS = _core.Stakes()
_OTHER_OWNER: dict[Owner | None, Owner | None] = {"mine": "theirs", "theirs": "mine", None: None}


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
        for name, low, high in (("cube", 1, MAX_CUBE), ("match_length", 0, MAX_POINTS)):
            object.__setattr__(self, name, integer(name, getattr(self, name), low, high))
        object.__setattr__(self, "score", _score(self.score))
        for name in ("crawford", "jacoby", "beavers"):
            flag = getattr(self, name)
            if flag not in (True, False):
                raise InvalidArgumentError(f"{name} must be True or False, not {flag!r}")
            object.__setattr__(self, name, bool(flag))
        self._check_cube()
        if self.cube_limit is not None:
            self._check_limit()
        self._check_match()

    def _check_cube(self) -> None:
        if self.cube.bit_count() != 1:
            raise InvalidArgumentError(f"the cube must be a power of two, not {self.cube}")
        if self.owner not in ("mine", "theirs", None):
            raise InvalidArgumentError(
                f"owner must be 'mine', 'theirs' or None, not {self.owner!r:.80}"
            )

    def _check_limit(self) -> None:
        limit = integer("cube_limit", self.cube_limit, 1, MAX_CUBE)
        object.__setattr__(self, "cube_limit", limit)
        if limit.bit_count() != 1:
            raise InvalidArgumentError(f"the cube limit must be a power of two, not {limit}")
        if self.cube > limit:
            raise InvalidArgumentError(f"{self._cube_stops}, so it cannot be {self.cube}")
        if limit == 1 and (self.owner or self.jacoby or self.beavers):
            raise InvalidArgumentError("without a cube there is no owner, Jacoby rule or beaver")

    def _check_match(self) -> None:
        length, (mine, theirs) = self.match_length, self.score
        if not length:
            if self.crawford:
                raise InvalidArgumentError("money play has no Crawford game")
            return
        if max(mine, theirs) >= length:
            raise InvalidArgumentError(f"a match to {length} is over at {mine}-{theirs}")
        if self.jacoby or self.beavers:
            raise InvalidArgumentError("the Jacoby rule and beavers belong to money play")
        if self.crawford and max(mine, theirs) != length - 1:
            raise InvalidArgumentError(
                f"the Crawford game needs a side with {length - 1} of {length} points, "
                f"and the score is {mine}-{theirs}"
            )
        if self.crawford and (self.cube != 1 or self.owner is not None):
            raise InvalidArgumentError("the cube is not turned in the Crawford game")

    @property
    def has_cube(self) -> bool:
        """Whether the cube is in use at all."""
        return self.cube_limit != 1

    @property
    def _top_cube(self) -> int:
        return self.cube_limit or MAX_CUBE

    @property
    def _cube_stops(self) -> str:
        return f"the cube stops at {self._top_cube}" if self.has_cube else "this game has no cube"

    @property
    def may_double(self) -> bool:
        """Whether the rules let the side on roll turn the cube."""
        return self.owner != "theirs" and not self.crawford and self.cube < self._top_cube

    @property
    def _cube_is_live(self) -> bool:
        """Whether doubling is allowed and could gain: not if the cube wins the match already."""
        return self.may_double and not 0 < self.match_length <= self.score[0] + self.cube

    def swapped(self) -> Self:
        """The same stakes, seen by the other side."""
        return replace(self, owner=_OTHER_OWNER[self.owner], score=self.score[::-1])

    def _data(self) -> dict[str, Any]:
        """The fields as JSON holds them, which is without a cube limit unless there is one."""
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        if self.cube_limit is None:
            del data["cube_limit"]
        return data | {"score": list(self.score)}

    def __repr__(self) -> str:
        given = (f.name for f in fields(self) if getattr(self, f.name) != f.default)
        return f"Stakes({', '.join(f'{name}={getattr(self, name)!r}' for name in given)})"


def native_stakes(stakes: Stakes | None) -> _core.Stakes:
    """A `stakes=` option as the engine takes it."""
    if stakes is None:
        return _CUBELESS
    length = instance("stakes", stakes, Stakes).match_length
    mine, theirs = (length - won if length else 0 for won in stakes.score)
    if (farthest := max(mine, theirs)) > _core.MOST_AWAY:
        raise InvalidArgumentError(
            f"a side can be at most {_core.MOST_AWAY} points from winning, not {farthest}"
        )
    owner = (None, "mine", "theirs").index(stakes.owner)  # In the order of the engine's enum.
    flags = stakes.crawford, stakes.jacoby, stakes.beavers
    return _core.Stakes(stakes.cube, owner, mine, theirs, *flags, stakes.cube_limit or 0)


def stated_cube_limit(limit: int, cube: int = 1) -> int | None:
    """The limit that another program's figure stands for, given how high the `cube` has gone."""
    return limit if limit.bit_count() == 1 and cube <= limit < USUAL_CUBE_LIMIT else None


def _score(score: tuple[int, int]) -> tuple[int, int]:
    try:
        mine, theirs = score
    except (TypeError, ValueError):
        raise InvalidArgumentError(f"score must be a pair (mine, theirs), not {score!r}") from None
    return integer("a score", mine, 0, MAX_POINTS), integer("a score", theirs, 0, MAX_POINTS)
