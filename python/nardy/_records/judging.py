"""Turning a play into a Turn, even a play against the rules that the opponent lets stand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from nardy import _core
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._records.actions import Turn
from nardy._rules.rules import BAR, OFF
from nardy._rules.stakes import Stakes
from nardy._support.errors import IllegalMoveError, InvalidPositionError


def judged_turn(
    player: int,
    position: Position,
    stakes: Stakes,
    dice: tuple[int, int],
    play: Move | str,
    accept_illegal: bool,
) -> Turn:
    """The turn that `play` makes. Raises IllegalMoveError unless it is legal or accepted."""
    move: Move | None
    illegal = None
    try:
        if isinstance(play, Move) and position._own(play) not in position.legal_moves(dice):
            play = str(play)  # A move of another roll: let the judge say what is wrong.
        move = play if isinstance(play, Move) else position.parse_move(play, dice)
        after = position.play(move)
        notation = str(move)
    except IllegalMoveError as error:
        if not accept_illegal:
            raise
        move, illegal = None, error.reason
        after, notation = _force(position, _core.read_hops(str(play)), error)
    return Turn(
        player=player,
        position=position,
        stakes=stakes,
        dice=dice,
        move=move,
        notation=notation,
        after=after,
        illegal=illegal,
    )


def boardless_turn(
    player: int, position: Position, stakes: Stakes, dice: tuple[int, int], play: str, reason: str
) -> Turn:
    """The turn of a recorded play that `judged_turn` cannot accept."""
    return Turn(
        player=player,
        position=position,
        stakes=stakes,
        dice=dice,
        move=None,
        notation=_core.hops_text(_core.read_hops(play), 0),
        after=None,
        illegal=reason,
    )


def _force(
    position: Position, hops: Sequence[list[int]], error: IllegalMoveError
) -> tuple[Position, str]:
    """Move the checkers as written. Only a play that leaves no board at all is refused."""
    mine, theirs, hits = Counter(position.mine), position.theirs, set()
    for source, target in hops:
        mine[source] -= 1
        mine[target] += 1
        facing = position.rules._facing(target)
        if position.rules._facts.hits and OFF < target < BAR and theirs.get(facing) == 1:
            del theirs[facing]
            theirs[BAR] = theirs.get(BAR, 0) + 1
            hits.add(target)
    if mine.pop(OFF, 0) < 0 or any(source == OFF for source, _ in hops):
        raise error
    try:
        after = Position(theirs, mine, position.rules)
    except InvalidPositionError:
        raise error from None
    return after, _core.hops_text(hops, sum(1 << point for point in hits))


def steps_of(turn: Turn) -> Sequence[tuple[int, int]]:
    """(from, to) for each step of a turn, legal or not."""
    if turn.move is not None:
        return turn.move.steps
    return [(source, target) for source, target in _core.read_hops(turn.notation)]
