"""Moves, and the lazy sequence of a roll's legal ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, overload

from nardy import _core
from nardy._rules.rules import BAR, OFF
from nardy._support.errors import InvalidArgumentError

if TYPE_CHECKING:
    from nardy._board.position import Position

_PLAY_BYTES = 4


class Move:
    """A legal play in one position. Get one from `Position.legal_moves` or `parse_move`.

    Moves are equal when they lead from the same position to the same result.
    """

    __module__ = "nardy"
    __slots__ = ("_bits", "_position")
    _bits: int  # A byte for each step, the last one lowest: die << 5 | source.
    _position: Position

    def __init__(self, *_: object) -> None:
        raise InvalidArgumentError("a Move comes from Position.legal_moves or Position.parse_move")

    @classmethod
    def _of(cls, position: Position, bits: int) -> Move:
        move = object.__new__(cls)
        move._position = position
        move._bits = bits
        return move

    @property
    def position(self) -> Position:
        """The position in which this move is played."""
        return self._position

    @property
    def steps(self) -> tuple[tuple[int, int], ...]:
        """`(from, to)` for each die played, in an order that is legal. 25 is the bar, 0 is off."""
        return _steps(self._bits)

    @property
    def hits(self) -> tuple[int, ...]:
        """The points on which a blot is hit, in the mover's numbering and in falling order."""
        hits = _core.hits(self._position._native, self._bits)
        return tuple(point for point in range(BAR, OFF, -1) if hits >> point & 1) if hits else ()

    def _result(self) -> bytes:
        return _core.board_after(self._position._board, self._position._rules._native, self._bits)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return self._position == other._position and self._result() == other._result()

    def __hash__(self) -> int:
        return hash((self._position._board, self._result()))

    def __str__(self) -> str:
        return _core.play_text(self._position._native, self._bits)

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __getstate__(self) -> dict[str, Any]:
        return {"position": self._position, "sources_and_dice": _sources_and_dice(self._bits)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._position = state["position"]
        self._bits = int.from_bytes(die << 5 | source for source, die in state["sources_and_dice"])


def _sources_and_dice(bits: int) -> list[tuple[int, int]]:
    return [(step & 31, step >> 5) for step in bits.to_bytes(_PLAY_BYTES) if step]


# Games repeat a few thousand plays.
@lru_cache(maxsize=2**15)
def _steps(bits: int) -> tuple[tuple[int, int], ...]:
    return tuple((source, max(source - die, OFF)) for source, die in _sources_and_dice(bits))


_POSITION_SLOT, _BITS_SLOT = vars(Move)["_position"], vars(Move)["_bits"]


class LegalMoves(Sequence[Move]):
    """Behaves as a tuple of moves, but makes them only when they are asked for."""

    __slots__ = ("_plays", "_position")
    _plays: bytes
    _position: Position

    def __len__(self) -> int:
        return len(self._plays) // _PLAY_BYTES

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        plays = memoryview(self._plays).cast("I")
        if isinstance(index, slice):
            return tuple(Move._of(self._position, bits) for bits in plays[index])
        try:
            return Move._of(self._position, plays[index])
        except IndexError:
            raise IndexError(f"no move {index} among {len(self)} legal moves") from None

    def __iter__(self) -> Iterator[Move]:
        return iter(_core.make_moves(self._plays, self._position, Move, _POSITION_SLOT, _BITS_SLOT))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LegalMoves | tuple | list):
            return NotImplemented
        return tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)
