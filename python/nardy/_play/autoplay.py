"""Playing out games between two strategies, for engine matches and for tests."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nardy._board.move import Move
from nardy._board.position import Position
from nardy._play.opponent import Answer, Opponent
from nardy._records.game import Game
from nardy._records.match import Match
from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError


class Strategy(NamedTuple):
    """Decisions by other means than the engine's, named as in Opponent."""

    move: Callable[[Position, tuple[int, int], Stakes], Move]
    double: Callable[[Position, Stakes], bool] = lambda position, stakes: False
    answer: Callable[[Position, Stakes], Answer] = lambda position, stakes: "take"


def play_match(
    match: Match, strategies: Sequence[Strategy | Opponent], *, games: int | None = None
) -> Match:
    """Play `match` to its end, or at most `games` more games. The match's seed fixes the dice."""
    if games is None and not match.length:
        raise InvalidArgumentError("a money session needs a number of games")
    played = 0
    while not match.over and played != games:
        game = match.new_game()
        while not game.over:
            play_turn(game, strategies)
        played += 1
    return match


def play_turn(game: Game, strategies: Sequence[Strategy | Opponent]) -> None:
    """One turn of the side on roll, with any cube action before it. A beaver is taken."""
    player = game.start() if game.player is None else game.player
    position, stakes = game.position, game.stakes
    if game.may_double and strategies[player].double(position, stakes):
        game.double()
        answer = strategies[1 - player].answer(position, stakes)
        if answer == "drop":
            game.drop()
            return
        if answer == "beaver" and stakes.beavers:
            game.beaver()
        game.take()
    dice = game.dice or game.roll()
    game.play(strategies[player].move(position, dice, game.stakes))
