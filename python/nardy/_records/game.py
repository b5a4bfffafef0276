"""One game, from the opening throw to its result."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from nardy._board.move import Move
from nardy._board.position import Position
from nardy._board.view import View
from nardy._core import checked_dice
from nardy._records.actions import CubeAction, CubeWord, SetUp, Turn
from nardy._records.dice import checked_seed, throw
from nardy._records.judging import judged_turn, steps_of
from nardy._rules.rules import LONG, Rules
from nardy._rules.stakes import MAX_POINTS, Owner, Stakes
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError

Opening = Literal["reroll", "both_dice"]
Ending = Literal["bear_off", "drop", "resignation", "broken_off"]


class _State(NamedTuple):
    """Stored pickles name this class and give its fields in order, so new ones go last."""

    position: Position
    stakes: tuple[Stakes, Stakes]  # As each player sees them.
    player: int | None = None
    dice: tuple[int, int] | None = None
    rolls: int = 0
    offer: CubeAction | None = None
    winner: int | None = None
    points: int = 0
    ending: Ending | None = None
    action: Turn | CubeAction | None = None  # What led here, unless a throw or a resignation did.


def checked_opening(opening: Opening | None, rules: Rules) -> Opening:
    """The opening rule, or the game's usual one for None."""
    if opening not in ("reroll", "both_dice", None):
        raise InvalidArgumentError(f"opening must be 'reroll' or 'both_dice', not {opening!r}")
    return opening or ("both_dice" if rules._facts.opens_with_both_dice else "reroll")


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

    _number: int | None = None  # In its match, where that is not the next one.
    _set_up = False  # For pickles that lack it.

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
        if position is None:
            position = Position.start(LONG if rules is None else rules)
        elif rules not in (None, instance("position", position, Position).rules):
            raise InvalidArgumentError(f"the position is for {position.rules!r}, not {rules!r}")
        elif position.outcome is not None:
            raise InvalidArgumentError("a game cannot start from a finished position")
        stakes = Stakes() if stakes is None else instance("stakes", stakes, Stakes)
        self._opening = checked_opening(opening, position.rules)
        self._seed = checked_seed(seed)
        self._set_up = bool(set_up)
        self._states = [_State(position, (stakes, stakes.swapped()))]

    @property
    def _now(self) -> _State:
        return self._states[-1]

    @property
    def rules(self) -> Rules:
        """The game and its options."""
        return self._now.position.rules

    @property
    def score(self) -> tuple[int, int]:
        """The points of players 0 and 1 before this game."""
        return self._now.stakes[0].score

    @property
    def crawford(self) -> bool:
        """Whether this is the Crawford game."""
        return self._now.stakes[0].crawford

    @property
    def set_up(self) -> SetUp | None:
        """The first board and cube of a game that was taken up in the middle."""
        if not self._set_up:
            return None
        first = self._states[0]
        owner = {"mine": 0, "theirs": 1, None: None}[first.stakes[0].owner]
        return SetUp(first.position, first.stakes[0].cube, owner)

    @property
    def player(self) -> int | None:
        """Who is on roll, or None before the opening throw. A double does not change it."""
        return self._now.player

    @property
    def position(self) -> Position:
        """The board, with `player` on roll."""
        return self._now.position

    @property
    def view(self) -> View:
        """The board from fixed seats: player 0 is white."""
        return View.of(self.position, self.player or 0)

    @property
    def last_steps(self) -> tuple[tuple[int, int], ...]:
        """The steps of the last turn, in the numbers of `view`."""
        turns = (s.action for s in reversed(self._states) if isinstance(s.action, Turn))
        last = next(turns, None)
        return () if last is None else self.view.steps(steps_of(last), last.player)

    @property
    def stakes(self) -> Stakes:
        """The cube and the score, as `player` sees them."""
        return self._now.stakes[self._now.player or 0]

    @property
    def dice(self) -> tuple[int, int] | None:
        """The roll that is still to be played, larger die first."""
        return self._now.dice

    @property
    def offer(self) -> CubeAction | None:
        """The double or beaver that waits for the other player's answer."""
        return self._now.offer

    @property
    def may_double(self) -> bool:
        """Whether `player` may double now."""
        return self._why_no_double() is None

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
        return tuple(state.action for state in self._states if state.action is not None)

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The rolls that were played, lost turns among them."""
        return tuple(action for action in self.history if isinstance(action, Turn))

    def start(self, dice: tuple[int, int] | None = None, *, player: int | None = None) -> int:
        """Make the opening throw and return who starts.

        Give the `dice` of players 0 and 1 to use your own, or name the `player` who starts.
        """
        self._require(self.player is None, "the game has started")
        if player is not None:
            self._require(dice is None, "give the opening dice or the starter, not both")
            self._advance(player=integer("player", player, 0, 1))
            return player
        dice = throw(self._seed, "opening", doubles=False) if dice is None else dice
        roll = checked_dice(dice)
        self._require(roll[0] != roll[1], "a tie in the opening throw is thrown again")
        starter = 0 if dice[0] == roll[0] else 1
        self._advance(player=starter, dice=roll if self._opening == "both_dice" else None)
        return starter

    def roll(self, dice: tuple[int, int] | None = None) -> tuple[int, int]:
        """Roll for `player`, or take your own `dice`. Makes the opening throw if that is due."""
        if self.player is None:
            unknown_starter = dice is not None and self._opening == "reroll"
            self._require(not unknown_starter, "call start() first, to settle who rolls these dice")
            self.start(dice)
            if self.dice is not None:
                return self.dice
        now = self._now
        self._require(now.offer is None, "the double must be answered first")
        self._require(now.dice is None, "the dice are rolled and must be played")
        doubles = now.rolls > 0 or self._set_up or self._opening == "reroll"
        if dice is None:
            dice = throw(self._seed, now.rolls, doubles=doubles)
        roll = checked_dice(dice)
        self._require(doubles or roll[0] != roll[1], "with both_dice, no game opens on a double")
        self._advance(dice=roll)
        return roll

    def play(self, move: Move | str, *, accept_illegal: bool = False) -> Turn:
        """Play the roll. With `accept_illegal` a play against the rules stands, and is flagged."""
        now = self._now
        position, dice, player = now.position, now.dice, now.player
        self._require(dice is not None, "roll the dice first")
        assert dice is not None
        assert player is not None
        turn = judged_turn(player, position, now.stakes[player], dice, move, accept_illegal)
        assert turn.after is not None
        result = {}
        if (outcome := turn.after.outcome) is not None:
            result = {"winner": player, "points": self._worth(-outcome), "ending": "bear_off"}
        rolls = now.rolls + 1
        self._advance(
            turn, position=turn.after, player=1 - player, dice=None, rolls=rolls, **result
        )
        return turn

    def double(self) -> None:
        """Offer the cube for `player`. The opponent must take, drop or beaver."""
        if cause := self._why_no_double():
            raise InvalidArgumentError(cause)
        offer = CubeAction(
            player=self.player or 0,
            action="double",
            value=2 * self.stakes.cube,
            position=self.position,
            stakes=self.stakes,
        )
        self._advance(offer=offer, action=offer)

    def take(self) -> None:
        """Accept the double or the beaver."""
        answer = self._answer("take")
        self._advance(stakes=self._turned_to(answer.value), offer=None, action=answer)

    def drop(self) -> None:
        """Refuse the double or the beaver, and lose what the game was worth before it."""
        answer = self._answer("drop")
        winner, points = 1 - answer.player, answer.value // 2
        self._advance(winner=winner, points=points, ending="drop", offer=None, action=answer)

    def beaver(self) -> None:
        """Take and at once redouble. The cube stays with the side that was first doubled."""
        answer = self._answer("beaver")
        self._require(self.stakes.beavers, "beavers are not allowed in this game")
        self._require(answer.value <= self.stakes._top_cube, self.stakes._cube_stops)
        self._advance(stakes=self._turned_to(answer.value // 2), offer=answer, action=answer)

    def resign(self, player: int, *, level: int = 1, points: int | None = None) -> None:
        """End the game with `player` the loser.

        `level` is 1 for a plain loss, 2 for a gammon and 3 for a backgammon, and the cube
        multiplies it. `points` sets the result outright, for a forfeit or a settlement.
        """
        level = integer("level", level, 1, self.rules._facts.largest_win)
        points = self._worth(level) if points is None else integer("points", points, 1, MAX_POINTS)
        self._require_running()
        winner = 1 - integer("player", player, 0, 1)
        self._advance(winner=winner, points=points, ending="resignation", offer=None)

    def undo(self) -> None:
        """Take back the last throw, play, cube action or resignation."""
        if len(self._states) == 1:
            raise InvalidArgumentError("there is nothing to undo")
        self._states.pop()

    def __repr__(self) -> str:
        result = f"player {self.winner} won {self.points}" if self.over else "unfinished"
        return f"<Game of {self.rules.game}, {len(self.turns)} turns, {result}>"

    def _require(self, condition: bool, cause: str) -> None:
        if not condition or self._states[-1].ending is not None:
            self._require_running()
            raise InvalidArgumentError(cause)

    def _require_running(self) -> None:
        if self._now.ending is not None:
            raise InvalidArgumentError("the game is over")

    def _break_off(self, last: Turn | None = None) -> None:
        """End a game whose record cannot be followed, after a `last` play that leaves no board."""
        self._advance(last, dice=None, offer=None, ending="broken_off")

    def _score_as(self, winner: int, points: int) -> None:
        """Give a game that has ended the result that its record states."""
        self._states[-1] = self._now._replace(winner=winner, points=points)

    def _advance(self, action: Turn | CubeAction | None = None, **changes: Any) -> None:
        self._states.append(self._states[-1]._replace(action=action, **changes))

    def _why_no_double(self) -> str | None:
        now = self._now
        causes = (
            (now.ending is not None, "the game is over"),
            (not self.stakes.has_cube, self.stakes._cube_stops),
            (
                now.rolls == 0 and (now.player is None or not self._set_up),
                "the cube cannot be turned before the first play",
            ),
            (now.offer is not None, "the double must be answered first"),
            (now.dice is not None, "a double must come before the roll"),
            (self.crawford, "the cube is not turned in the Crawford game"),
            (self.stakes.owner == "theirs", "the opponent owns the cube"),
            (not self.stakes.may_double, self.stakes._cube_stops),
        )
        return next((cause for applies, cause in causes if applies), None)

    def _answer(self, action: CubeWord) -> CubeAction:
        if (offer := self.offer) is None:
            raise InvalidArgumentError(f"there is no double to {action}")
        value = 2 * offer.value if action == "beaver" else offer.value
        return replace(offer, player=1 - offer.player, action=action, value=value)

    def _turned_to(self, cube: int) -> tuple[Stakes, Stakes]:
        owner: Owner = "theirs" if self.player == 0 else "mine"
        stakes = replace(self._now.stakes[0], cube=cube, owner=owner)
        return stakes, stakes.swapped()

    def _worth(self, level: int) -> int:
        stakes = self.stakes
        return stakes.cube * (1 if stakes.jacoby and stakes.owner is None else level)
