"""A board under a set of rules, seen by the side on roll."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from nardy import _core
from nardy._board.move import LegalMoves, Move
from nardy._board.move_in_progress import MoveInProgress
from nardy._drawing.svg import Svg
from nardy._rules.rules import BAR, COLUMNS, LONG, MAX_CHECKERS, OFF, Rules, rules_of
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError, InvalidPositionError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class Position:
    """Where the checkers stand, and under which rules. Immutable.

    Each side numbers its own track, from 24 down to its home on 1 to 6; 25 is the bar. `mine` is
    the side on roll and `theirs` its opponent, each a mapping of points to counts. The checkers
    that a side does not list are borne off.
    """

    __module__ = "nardy"
    __slots__ = ("_board", "_rules")

    def __init__(
        self, mine: Mapping[int, int], theirs: Mapping[int, int], rules: Rules = LONG
    ) -> None:
        checkers = instance("rules", rules, Rules).checkers
        board = _counts("mine", mine, checkers) + _counts("theirs", theirs, checkers)
        _core.check_board(board, rules._native)
        self._board = board
        self._rules = rules

    @classmethod
    def _trusted(cls, board: bytes, rules: Rules) -> Position:
        position = object.__new__(cls)
        position._board = board
        position._rules = rules
        return position

    @classmethod
    def _checked(cls, board: bytes, rules: Rules) -> Position:
        _core.check_board(board, instance("rules", rules, Rules)._native)
        return cls._trusted(board, rules)

    @classmethod
    def start(cls, rules: Rules = LONG) -> Position:
        """The position in which a game begins. `parse` also knows "nackgammon"."""
        return cls._trusted(_core.start_board(instance("rules", rules, Rules)._native), rules)

    @classmethod
    def parse(cls, text: str, rules: Rules | None = None) -> Position:
        """Reads `24:13 18 13 vs 24:15`, `start`, `nackgammon`, or an ID such as an XGID.

        Points are long nardy and IDs are backgammon, unless the text begins with a game and its
        options or `rules` is given. Where both speak, they must agree.
        """
        given = {} if rules is None else instance("rules", rules, Rules).__getstate__()
        return cls._of(_core.parse_position(text, given))

    @classmethod
    def _of(cls, native: tuple[bytes, _core.Rules]) -> Position:
        return cls._trusted(native[0], rules_of(native[1]))

    @property
    def _native(self) -> tuple[bytes, _core.Rules]:
        return self._board, self._rules._native

    @classmethod
    def from_array(cls, array: ArrayLike, rules: Rules) -> Position:
        """The inverse of `to_array`, for any integer type."""
        from nardy._support.arrays import board_bytes

        return cls._checked(board_bytes(array), rules)

    def to_array(self) -> NDArray[np.uint8]:
        """A new `uint8[2, 26]`: the side on roll first; column 0 is borne off and 25 the bar."""
        import numpy as np

        return np.frombuffer(self._board, np.uint8).reshape(2, COLUMNS).copy()

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def mine(self) -> dict[int, int]:
        """The checkers of the side on roll, as a new `{point: count}` in falling order."""
        return _stacks(self._board[:COLUMNS])

    @property
    def theirs(self) -> dict[int, int]:
        """The opponent's checkers, in the opponent's own numbering."""
        return _stacks(self._board[COLUMNS:])

    @property
    def off(self) -> tuple[int, int]:
        """How many checkers are borne off: `(mine, theirs)`."""
        return self._board[OFF], self._board[COLUMNS + OFF]

    @property
    def pips(self) -> tuple[int, int]:
        """How far each side has to go: `(mine, theirs)`."""
        return _pips(self._board[:COLUMNS]), _pips(self._board[COLUMNS:])

    @property
    def outcome(self) -> int | None:
        """None while the game runs, then the points of the side on roll: -1, -2 or -3."""
        return _core.outcome(self._board, self._rules._native) or None

    @property
    def id(self) -> str:
        """The GNU Position ID. It holds the checkers alone, not the rules."""
        return _core.position_id(self._board)

    def swapped(self) -> Position:
        """The same checkers with the opponent on roll. A finished game cannot be swapped."""
        return self._checked(self._board[COLUMNS:] + self._board[:COLUMNS], self._rules)

    def legal_moves(self, dice: Sequence[int]) -> Sequence[Move]:
        """One move for each distinct result of the roll, in a stable order.

        A lost turn is one move with no steps, and a finished game has none.
        """
        # Filled in here, since a Python __init__ would cost as much as finding the moves.
        moves = LegalMoves()
        moves._position = self
        moves._plays = _core.legal_plays(self._rules._address, self._board, dice)
        return moves

    def begin_move(self, dice: Sequence[int]) -> MoveInProgress:
        """A move of this roll that is made a step at a time. The game must not be over."""
        return MoveInProgress._of(self, _core.checked_dice(dice), ())

    def parse_move(self, text: str, dice: Sequence[int]) -> Move:
        """The legal move that `text` names, in any usual spelling and any order of steps.

        Raises:
            ParseError: The text is not a play, or could mean two.
            IllegalMoveError: The play breaks the rule that its `reason` names.
        """
        return Move._of(self, _core.read_play(self._native, dice, text, 0))

    def play(self, move: Move) -> Position:
        """The position after one of this position's moves, with the opponent on roll."""
        return self._trusted(self._own(move)._result(), self._rules)

    def diagram(self) -> str:
        """The board as text. X is on roll, and the numbers are X's."""
        return _core.diagram(self._native, ())

    def svg(
        self,
        *,
        move: Move | None = None,
        dice: Sequence[int] | None = None,
        flipped: bool = False,
        width: int = 440,
    ) -> str:
        """The board as SVG, which shows itself in a notebook. The numbers are the mover's.

        Args:
            move: One of this position's moves, drawn as arrows.
            dice: A roll, drawn on the board.
            flipped: Draw from the opponent's seat, where the side on roll is the far, dark one.
                Flipping every other turn keeps a game in one orientation.
            width: In pixels.
        """
        play = None if move is None else self._own(move)._bits
        width = integer("width", width, 1, 100_000)
        return Svg(_core.svg(self._native, play, dice, bool(flipped), width))

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def _own(self, move: Move) -> Move:
        if not isinstance(move, Move):
            raise InvalidArgumentError(f"expected a Move, not {move!r:.80}: parse_move reads text")
        if move._position is not self and move._position != self:
            raise InvalidArgumentError(f"{move} is a move of another position: {move._position}")
        return move

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._board == other._board and self._rules == other._rules

    def __hash__(self) -> int:
        return hash(self._board)

    def __str__(self) -> str:
        return _core.position_text((self._board, self._rules._native))

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.mine, self.theirs, self._rules)


def _counts(side: str, stacks: Mapping[int, int], checkers: int) -> bytes:
    if not isinstance(stacks, Mapping):
        raise InvalidArgumentError(f"{side} must map points to counts, not {stacks!r:.80}")
    counts = bytearray(COLUMNS)
    for key, count in stacks.items():
        if type(key) is type(count) is int and OFF <= key <= BAR and 0 <= count <= MAX_CHECKERS:
            counts[key] = count
            continue
        point = integer(f"a point of {side}", key, OFF, BAR, InvalidPositionError)
        if isinstance(count, int) and count > MAX_CHECKERS:
            raise InvalidPositionError(
                f"too many checkers: {count} on {point} of {side}, and the rules give {checkers}"
            )
        name = f"the count on {point} of {side}"
        counts[point] = integer(name, count, 0, MAX_CHECKERS, InvalidPositionError)
    if OFF not in stacks:
        counts[OFF] = max(checkers - sum(counts), 0)
    return bytes(counts)


def _stacks(counts: bytes) -> dict[int, int]:
    return {point: counts[point] for point in range(BAR, OFF, -1) if counts[point]}


def _pips(counts: bytes) -> int:
    return sum(point * count for point, count in enumerate(counts))
