"""The entries of a game's history."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from nardy._board.move import Move
from nardy._board.position import Position
from nardy._rules.stakes import Stakes

CubeWord = Literal["double", "take", "drop", "beaver"]


class SetUp(NamedTuple):
    """Where a game begins, if not from its match's board with the cube in the middle.

    Attributes:
        position: The board, as the side that moves first sees it.
        cube: The cube's value.
        owner: Who owns the cube, 0 or 1, or None while it is in the middle.
    """

    position: Position
    cube: int = 1
    owner: int | None = None


@dataclass(frozen=True, kw_only=True)
class Turn:
    """A roll and its play.

    Attributes:
        player: Who rolled, 0 or 1.
        position: The board before the play, with `player` on roll.
        stakes: The cube and the score as `player` saw them when rolling.
        dice: The roll, larger die first.
        move: The play, or None if it was illegal.
        notation: The play as text, legal or not.
        after: The board after the play, with the opponent on roll. None for a play in a file
            that leaves no valid board, such as one from an empty point; the game breaks off there.
        illegal: None, or the rule that an accepted illegal play broke, as
            `IllegalMoveError.reason` names it.
    """

    __module__ = "nardy"

    player: int
    position: Position
    stakes: Stakes
    dice: tuple[int, int]
    move: Move | None
    notation: str
    after: Position | None
    illegal: str | None = None


@dataclass(frozen=True, kw_only=True)
class CubeAction:
    """A double, or an answer to one.

    Attributes:
        player: Who acted, 0 or 1.
        action: "double", "take", "drop" or "beaver". A raccoon is a second beaver.
        value: The value of the cube that is offered, taken or dropped.
        position: The board, with the side that first doubled on roll.
        stakes: The cube and the score as that side saw them before it doubled.
    """

    __module__ = "nardy"

    player: int
    action: CubeWord
    value: int
    position: Position
    stakes: Stakes


def entry_of(fields: tuple[Any, ...]) -> Turn | CubeAction:
    player, board, native_stakes, *rest = fields
    position, stakes = Position._of(board), Stakes._of(native_stakes)
    if isinstance(rest[0], str):
        action, value = rest
        return CubeAction(
            player=player, action=action, value=value, position=position, stakes=stakes
        )
    dice, bits, notation, after, illegal = rest
    return Turn(
        player=player,
        position=position,
        stakes=stakes,
        dice=dice,
        move=None if illegal else Move._of(position, bits),
        notation=notation,
        after=after and Position._trusted(after, position.rules),
        illegal=illegal,
    )
