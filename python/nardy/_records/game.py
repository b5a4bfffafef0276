"""One game, from the opening throw to its result."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from nardy import _core
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._board.view import View
from nardy._records import stored
from nardy._records.actions import CubeAction, SetUp, Turn, entry_of
from nardy._rules.rules import LONG, Rules
from nardy._rules.stakes import MAX_POINTS, Stakes
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError

Opening = Literal["reroll", "both_dice"]
Ending = Literal["bear_off", "drop", "resignation", "broken_off"]

_State = stored.State  # Stored pickles look for it here.


class _Now(NamedTuple):
    player: int | None
    dice: tuple[int, int] | None
    has_offer: bool
    winner: int | None
    points: int
    ending: Ending | None
    entries: int
    resignation: tuple[int, int] | None


def checked_opening(opening: Opening | None, rules: Rules) -> Opening:
    """The opening rule, or the game's usual one for None."""
    rule: Opening = _core.opening_rule(opening, rules._native)
    return rule


def first_position(rules: Rules | None, position: Position | None) -> Position:
    if position is None:
        return Position.start(LONG if rules is None else rules)
    if rules not in (None, instance("position", position, Position).rules):
        raise InvalidArgumentError(f"the position is for {position.rules!r}, not {rules!r}")
    return position


def dice_key(seed: int | None) -> str | None:
    return None if seed is None else str(integer("seed", seed, 0, 2**64 - 1))


def _faces(dice: tuple[int, int] | None) -> tuple[int, int] | None:
    """Checked, in their order."""
    return None if dice is None else _core.checked_dice(dice) and (int(dice[0]), int(dice[1]))


class Game:
    """A game between players 0 and 1 that keeps to the rules and remembers its history.

    An action that the rules do not allow at that moment raises and changes nothing.

    Args:
        rules: The game and its options. With `position`, they are that position's.
        stakes: The cube and the score at the start, as player 0 sees them.
        opening: "reroll" if the winner of the opening throw rolls afresh (usual in long nardy),
            "both_dice" if it plays the two dice just thrown (usual in backgammon).
        seed: Fixes the dice. None gives new ones each time.
        position: A board to start from, as the side that moves first sees it.
        set_up: The game is taken up in the middle, so its first turn is like any other: the
            player may double, and may roll a double.
    """

    __module__ = "nardy"

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        stakes: Stakes | None = None,
        opening: Opening | None = None,
        seed: int | None = None,
        position: Position | None = None,
        set_up: bool = False,
    ) -> None:
        board = first_position(rules, position)._native
        stakes = Stakes() if stakes is None else instance("stakes", stakes, Stakes)
        self._native = _core.Game(board, stakes._native, opening, bool(set_up), dice_key(seed))

    @classmethod
    def _of(cls, native: _core.Game) -> Self:
        game = object.__new__(cls)
        game._native = native
        return game

    @property
    def _now(self) -> _Now:
        return _Now._make(self._native.now())

    @cached_property
    def _first(self) -> tuple[Position, Stakes, str, bool, str]:
        position, stakes, opening, set_up, key = self._native.first()
        return Position._of(position), Stakes._of(stakes), opening, set_up, key

    @cached_property
    def _entries(self) -> list[Turn | CubeAction]:
        """As much of the history as has been asked for."""
        return []

    @property
    def rules(self) -> Rules:
        """The game and its options."""
        return self._first[0].rules

    @property
    def score(self) -> tuple[int, int]:
        """The points of players 0 and 1 before this game."""
        return self._first[1].score

    @property
    def crawford(self) -> bool:
        """Whether this is the Crawford game."""
        return self._first[1].crawford

    @property
    def set_up(self) -> SetUp | None:
        """The first board and cube of a game that was taken up in the middle."""
        position, stakes, _, is_set_up, _ = self._first
        owner = {"mine": 0, "theirs": 1, None: None}[stakes.owner]
        return SetUp(position, stakes.cube, owner) if is_set_up else None

    @property
    def player(self) -> int | None:
        """Who is on roll, or None before the opening throw. A double does not change it."""
        return self._now.player

    @property
    def position(self) -> Position:
        """The board, with `player` on roll."""
        return Position._of(self._native.position())

    @property
    def view(self) -> View:
        """The board from fixed seats: player 0 is white."""
        return View.of(self.position, self.player or 0)

    @property
    def last_steps(self) -> tuple[tuple[int, int], ...]:
        """The steps of the last turn, in the numbers of `view`."""
        return tuple((source, target) for source, target in self._native.last_steps())

    @property
    def stakes(self) -> Stakes:
        """The cube and the score, as `player` sees them."""
        return Stakes._of(self._native.stakes())

    @property
    def dice(self) -> tuple[int, int] | None:
        """The roll that is still to be played, larger die first."""
        return self._now.dice

    @property
    def offer(self) -> CubeAction | None:
        """The double or beaver that waits for the other player's answer."""
        last = self.history[-1] if self._now.has_offer else None
        return last if isinstance(last, CubeAction) else None

    @property
    def resignation(self) -> tuple[int, int] | None:
        """The player and the level of a resignation that waits for its answer."""
        return self._now.resignation

    @property
    def may_double(self) -> bool:
        """Whether `player` may double now."""
        return self._native.may_double()

    @property
    def over(self) -> bool:
        """Whether the game has a result."""
        return self._now.winner is not None

    @property
    def winner(self) -> int | None:
        """0 or 1, or None while the game runs."""
        return self._now.winner

    @property
    def points(self) -> int:
        """What the winner scores, even beyond the length of the match; 0 while the game runs."""
        return self._now.points

    @property
    def ending(self) -> Ending | None:
        """How the game ended: "bear_off", "drop", "resignation" or "broken_off".

        The last is a game whose file could not be followed to the end. It may have no winner.
        """
        return self._now.ending

    @property
    def history(self) -> tuple[Turn | CubeAction, ...]:
        """The turns and the cube actions, in order."""
        missing = range(len(self._entries), self._now.entries)
        self._entries.extend(entry_of(self._native.entry(index)) for index in missing)
        return tuple(self._entries)

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The rolls that were played, lost turns among them."""
        return tuple(action for action in self.history if isinstance(action, Turn))

    def start(self, dice: tuple[int, int] | None = None, *, player: int | None = None) -> int:
        """Make the opening throw and return who starts.

        Give the `dice` of players 0 and 1 to use your own, or name the `player` who starts.
        """
        if player is None:
            return self._native.start(_faces(dice))
        if dice is not None:
            raise InvalidArgumentError("give the opening dice or the starter, not both")
        self._native.start_with(integer("player", player, 0, 1))
        return player

    def roll(self, dice: tuple[int, int] | None = None) -> tuple[int, int]:
        """Roll for `player`, or take your own `dice`. Makes the opening throw if that is due."""
        return self._native.roll(_faces(dice))

    def play(self, move: Move | str, *, accept_illegal: bool = False) -> Turn:
        """Play the roll. With `accept_illegal` a play against the rules stands, and is flagged."""
        if isinstance(move, Move):
            play: int | str = self.position._own(move)._bits if self.dice else ""
        else:
            play = instance("a play", move, str)
        return instance("a turn", entry_of(self._native.play(play, bool(accept_illegal))), Turn)

    def double(self) -> None:
        """Offer the cube for `player`. The opponent must take, drop or beaver."""
        self._native.turn_cube("double")

    def take(self) -> None:
        """Accept the double or the beaver."""
        self._native.turn_cube("take")

    def drop(self) -> None:
        """Refuse the double or the beaver, and lose what the game was worth before it."""
        self._native.turn_cube("drop")

    def beaver(self) -> None:
        """Take and at once redouble. The cube stays with the side that was first doubled."""
        self._native.turn_cube("beaver")

    def resign(self, player: int, *, level: int = 1, points: int | None = None) -> None:
        """End the game with `player` the loser, as both sides have agreed.

        `level` is 1 for a plain loss, 2 for a gammon and 3 for a backgammon, and the cube
        multiplies it. `points` sets the result outright, for a forfeit or a settlement.
        """
        level = integer("level", level, 1, self.rules._facts.largest_win)
        outright = 0 if points is None else integer("points", points, 1, MAX_POINTS)
        self._native.resign(integer("player", player, 0, 1), level, outright)

    def offer_resignation(self, player: int, *, level: int = 1) -> None:
        """Resign as a player does at the board, where the opponent must `accept` or `reject`.

        An offer of the most that can still be lost needs no answer, and ends the game.
        """
        level = integer("level", level, 1, self.rules._facts.largest_win)
        self._native.offer_resignation(integer("player", player, 0, 1), level)

    def accept(self) -> None:
        """Accept the resignation."""
        self._native.answer_resignation(True)

    def reject(self) -> None:
        """Refuse the resignation, and play on."""
        self._native.answer_resignation(False)

    def undo(self) -> None:
        """Take back the last throw, play, cube action or resignation."""
        self._native.undo()
        del self._entries[self._now.entries :]

    def __repr__(self) -> str:
        result = f"player {self.winner} won {self.points}" if self.over else "unfinished"
        return f"<Game of {self.rules.game}, {len(self.turns)} turns, {result}>"

    def __getstate__(self) -> dict[str, Any]:
        return {"first": self._first, "record": self._native.to_json()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = stored.migrated(state) if "_states" in state else state
        position, stakes, *rest = state["first"]
        self._native = _core.Game(position._native, stakes._native, *rest)
        self._native.replay(state["record"])
