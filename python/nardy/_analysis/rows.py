"""Many positions, each with its rules and stakes, as arrays. Their text comes in one call."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy import _core
from nardy._board.position import Position
from nardy._board.reading import parse_dice
from nardy._rules.rules import COLUMNS, LONG, Rules
from nardy._rules.stakes import Stakes, optional_stakes, stakes_in, stakes_text
from nardy._support.arrays import as_boards, as_dice
from nardy._support.checks import instance
from nardy._support.columns import Indexed, Texts
from nardy._support.errors import InvalidArgumentError, NardyError

Boards = ArrayLike | Iterable[Position] | Iterable[str]
Rolls = ArrayLike | Iterable[str]
RowStakes = Stakes | Iterable[Stakes | str | None] | None

_ROLLS = [f"{first}{second}" for first in range(1, 7) for second in range(1, 7)]


class Rows(NamedTuple):
    """Row i has the rules and the stakes `terms[which[i]]`."""

    boards: NDArray[np.uint8]
    terms: Sequence[tuple[Rules, Stakes | None]]
    which: NDArray[np.int64]

    @classmethod
    def of(cls, boards: Boards, rules: Rules | None, stakes: RowStakes = None) -> "Rows":
        """From the arguments of a batch call, which are of one game."""
        array, rules = boards_and_rules(boards, rules)
        if isinstance(stakes, str) or not isinstance(stakes, Iterable):
            return cls(array, [(rules, _stakes(stakes))], np.zeros(len(array), np.int64))
        distinct, which = _numbered(_cells(stakes))
        if len(which) != len(array):
            raise InvalidArgumentError(f"there are {len(array)} boards, and {len(which)} stakes")
        return cls(array, [(rules, _stakes(each)) for each in distinct or [None]], which)

    @classmethod
    def of_positions(cls, positions: Sequence[Position], stakes: Iterable[Stakes | None]) -> "Rows":
        terms = zip((position.rules for position in positions), stakes, strict=True)
        return cls(_stacked(positions), *_numbered(terms))

    @property
    def rules(self) -> Rules:
        """Of the first row, and so of a whole batch."""
        return self.terms[0][0]

    @property
    def native(self) -> _core.Rows:
        terms = [(rules._native, optional_stakes(stakes)) for rules, stakes in self.terms]
        return _core.Rows(self.boards, terms, self.which)

    def kept(self) -> tuple[Any, ...]:
        """For a result to hold: plain values for its pickle, and boards that no one can change."""
        return self.boards.copy(), self.terms, self.which

    def texts(self) -> dict[str, Indexed]:
        names, at = _numbered(stakes_text(stakes) for _, stakes in self.terms)
        return {
            "position": _indexed(*self.native.position_texts()),
            "stakes": Indexed(names, at.astype(np.int32)[self.which]),
        }

    def moves(self, offsets: NDArray[np.int64], steps: NDArray[np.uint8]) -> Indexed:
        return _indexed(*self.native.move_texts(offsets, steps))

    def phases(self, turns: NDArray[np.int64] | None = None) -> Indexed:
        return Indexed(*self.native.phases(turns))


def boards_and_rules(boards: Any, rules: Rules | None) -> tuple[NDArray[np.uint8], Rules]:
    """Positions, and their text, say their rules. An array must be told."""
    if rules is not None:
        instance("rules", rules, Rules)
    cells = _cells(boards) if _holds_objects(boards) else boards
    if not (isinstance(cells, list) and all(isinstance(each, Position | str) for each in cells)):
        if rules is None:
            raise InvalidArgumentError(
                "give a list of positions, or else the rules: an array does not say its game"
            )
        return as_boards(cells), rules
    positions = []
    for row, each in enumerate(cells):
        try:
            positions.append(position := _position(each, rules))
            if position.rules != (expected := rules or positions[0].rules):
                raise InvalidArgumentError(
                    f"it is of {position.rules}, and the batch of {expected}"
                )
        except NardyError as error:
            raise type(error)(f"row {row}: {error}", code=error.code, **error.values) from None
    return _stacked(positions), rules or (positions[0].rules if positions else LONG)


def rolls(dice: Any, count: int) -> NDArray[np.uint8]:
    """`uint8[count, 2]`, from a roll for each row or one for all, as pairs or as text."""
    if isinstance(dice, str):
        dice = parse_dice(dice)
    elif _holds_objects(dice):
        dice = [parse_dice(each) if isinstance(each, str) else each for each in _cells(dice)]
    return as_dice(dice, count)


def roll_texts(dice: NDArray[np.uint8]) -> Indexed:
    return Indexed(_ROLLS, (6 * dice[:, 0] + dice[:, 1] - 7).astype(np.int8))


def _indexed(data: bytes, offsets: NDArray[np.int64], at: NDArray[np.int32]) -> Indexed:
    return Indexed(Texts(data, offsets), at)


def _holds_objects(value: object) -> bool:
    """Whether it is a list, or a column of text, rather than an array of numbers."""
    if hasattr(value, "__array__"):
        return (array := np.asarray(value)).dtype.kind in "OUT" and array.ndim == 1
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | memoryview)


def _cells(column: Any) -> list[Any]:
    return list(np.asarray(column).tolist() if hasattr(column, "__array__") else column)


def _position(cell: Position | str, rules: Rules | None) -> Position:
    return Position.parse(cell, rules) if isinstance(cell, str) else cell


def _stakes(cell: object) -> Stakes | None:
    if isinstance(cell, str):
        return stakes_in(cell, otherwise=None)
    return None if cell is None else instance("stakes", cell, Stakes)


def _stacked(positions: Sequence[Position]) -> NDArray[np.uint8]:
    data = b"".join(position._board for position in positions)
    return np.frombuffer(data, np.uint8).reshape(-1, 2, COLUMNS)


def _numbered(values: Iterable[Any]) -> tuple[list[Any], NDArray[np.int64]]:
    """The distinct values, and the place of each value among them."""
    places: dict[Any, int] = {}
    try:
        which = np.fromiter((places.setdefault(each, len(places)) for each in values), np.int64)
    except TypeError:
        raise InvalidArgumentError("stakes must be a Stakes, or one for each row") from None
    return list(places), which
