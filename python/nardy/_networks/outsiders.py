"""Players that decide by their own means: a user's function, or another program.

The engine asks them about many boards at once, from any thread, and trusts what they pass on.
"""

import shlex
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardy import _core
from nardy._board.position import Position
from nardy._networks.programs import Programs
from nardy._rules.rules import Rules
from nardy._support.arrays import as_boards
from nardy._support.errors import NardyError, PlayerError

Bytes = NDArray[np.uint8]
StakesFields = dict[str, Any] | None


class ChooserPlayer:
    """It never doubles, and takes every double."""

    games_at_once = 256

    def __init__(self, chooser: Callable[[Bytes, Bytes], ArrayLike], rules: Rules) -> None:
        self._chooser, self._rules = chooser, rules

    def plays(self, boards: Bytes, stakes: Sequence[StakesFields], dice: Bytes) -> Bytes:
        try:
            answer = self._chooser(boards.copy(), dice.copy())
        except Exception as error:
            first = Position._trusted(boards[0].tobytes(), self._rules)
            roll = "{}{}".format(*dice[0])
            error.add_note(f"The chooser had {len(boards)} boards, first {roll} in '{first}'.")
            raise
        try:
            chosen = as_boards(answer)
        except NardyError as error:
            raise PlayerError(
                f"the chooser must return boards: {error}", code="bad_reply"
            ) from None
        if len(chosen) != len(boards):
            cause = f"the chooser returned {len(chosen)} boards, and {len(boards)} are needed"
            raise PlayerError(cause, code="bad_reply")
        after, offsets = _core.batch_legal_moves(boards, dice, self._rules._native, 1)
        is_chosen = (after == chosen.repeat(np.diff(offsets), axis=0)).all(axis=(1, 2))
        is_legal = np.logical_or.reduceat(is_chosen, offsets[:-1])
        if not is_legal.all():
            row = int(is_legal.argmin())
            position = Position._trusted(boards[row].tobytes(), self._rules)
            request = _request(position, stakes[row], dice=dice[row].tolist())
            cause = "returned a board that no legal play leaves, with the opponent on roll"
            raise _failure("the chooser", "illegal_choice", cause, request)
        return chosen

    def cube_actions(
        self, boards: Bytes, stakes: Sequence[StakesFields], doubled: bool
    ) -> list[str]:
        return ["take" if doubled else "roll"] * len(boards)


class EnginePlayer:
    """Asks with `decide`, wherever there is a choice."""

    games_at_once = 2  # One pair, so that a failure loses no other.

    def __init__(self, programs: Programs, rules: Rules) -> None:
        self._programs, self._rules = programs, rules
        self._name = f"the engine {shlex.join(programs.command)!r:.200}"

    def plays(self, boards: Bytes, stakes: Sequence[StakesFields], dice: Bytes) -> Bytes:
        rows = zip(self._positions(boards), stakes, dice.tolist(), strict=True)
        after = b"".join(self._play(*row) for row in rows)
        return np.frombuffer(after, np.uint8).reshape(boards.shape)

    def cube_actions(
        self, boards: Bytes, stakes: Sequence[StakesFields], doubled: bool
    ) -> list[str]:
        rows = zip(self._positions(boards), stakes, strict=True)
        return [self._cube_action(position, each or {}, doubled) for position, each in rows]

    def _positions(self, boards: Bytes) -> list[Position]:
        return [Position._trusted(board.tobytes(), self._rules) for board in boards]

    def _play(self, position: Position, stakes: StakesFields, dice: list[int]) -> bytes:
        if len(moves := position.legal_moves(dice)) == 1:
            return moves[0]._result()
        request = _request(position, stakes, dice=dice)
        move = self._ask(request).get("move")
        if not isinstance(text := move.get("move") if isinstance(move, dict) else move, str):
            raise _failure(self._name, "bad_reply", "gave a result with no `move`", request)
        try:
            return position.parse_move(text, dice)._result()
        except NardyError as error:
            cause = f"played {text!r:.80} ({error})"
            raise _failure(self._name, "illegal_choice", cause, request) from None

    def _cube_action(self, position: Position, stakes: dict[str, Any], doubled: bool) -> str:
        request = _request(position, stakes, doubled=doubled)
        allowed = ["take", "drop"] if doubled else ["roll", "double"]
        if doubled and _core.may_beaver(stakes):
            allowed.append("beaver")
        if (action := self._ask(request).get("action")) not in allowed:
            cause = f"answered {action!r:.80}, where it could {' or '.join(allowed)}"
            raise _failure(self._name, "illegal_choice", cause, request)
        return str(action)

    def _ask(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            return self._programs.ask({"command": "decide", **request})
        except PlayerError as error:
            raise _failure(self._name, error.code, str(error), request) from None


def _request(position: Position, stakes: StakesFields, **question: Any) -> dict[str, Any]:
    return {"position": str(position), **({"stakes": stakes} if stakes else {}), **question}


def _failure(who: str, code: str, cause: str, request: dict[str, Any]) -> PlayerError:
    asked = "to answer a double" if request.get("doubled") else "whether to double"
    if "dice" in request:
        asked = "to play {}{}".format(*request["dice"])
    message = f"{who} {cause}, when asked {asked} in '{request['position']}'"
    return PlayerError(message, code=code, **request)
