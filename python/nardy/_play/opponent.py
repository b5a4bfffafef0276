"""The engine as an opponent: its moves, its cube and its answer to a resignation."""

from dataclasses import dataclass, replace
from typing import Literal

from nardy._analysis.cube import CubeAnalysis, answer_equities, cube_of
from nardy._analysis.evaluation import evaluate
from nardy._analysis.moves import RankedMove, ranked_moves
from nardy._analysis.request import Request
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._networks.player import Player, Policy
from nardy._records import Game
from nardy._rollouts.run import RunOptions
from nardy._rollouts.settings import Settings, Task
from nardy._rules.stakes import Stakes
from nardy._support.checks import integer

Answer = Literal["take", "drop", "beaver"]

_NEGLIGIBLE = 0.05  # Equity that is not worth playing on for.


@dataclass(frozen=True)
class Opponent:
    """Every position and stakes is seen by the side on roll, so a double is answered from the
    doubler's view. Only a network turns the cube; the other policies take every double.
    """

    player: Player
    threads: int | None = None

    def ranked(
        self, position: Position, dice: tuple[int, int], stakes: Stakes
    ) -> tuple[RankedMove, ...]:
        request = Request(position, stakes, dice)
        return ranked_moves(
            position, *request.answer(self._settings(Task.MOVES), RunOptions(self.threads))
        )

    def cube(self, position: Position, stakes: Stakes) -> CubeAnalysis:
        return cube_of(*Request(position, stakes).answer(self._settings(Task.CUBE)))

    def move(self, position: Position, dice: tuple[int, int], stakes: Stakes) -> Move:
        return self.ranked(position, dice, stakes)[0].move

    def double(self, position: Position, stakes: Stakes) -> bool:
        considers = self.player.policy == "network" and stakes._cube_is_live
        return considers and self.cube(position, stakes).should_double

    def answer(self, position: Position, stakes: Stakes, beavers: int = 0) -> Answer:
        """To a double, or to the last of the `beavers` that followed it."""
        if self.player.policy != "network":
            return "take"
        equities = answer_equities(self.cube(position, stakes), stakes, beavers)
        allowed: list[Answer] = ["take", "drop"]
        if stakes.beavers and stakes.cube << (beavers + 2) <= stakes._top_cube:
            allowed.append("beaver")
        return max(allowed, key=equities.__getitem__)

    def accepts_resignation(
        self,
        position: Position,
        dice: tuple[int, int] | None,
        stakes: Stakes,
        level: int,
        *,
        by_side_on_roll: bool = True,
    ) -> bool:
        """Whether a loss at this `level` is as much as playing on would bring."""
        playing_on = (
            self.ranked(position, dice, stakes)[0]
            if dice
            else self.cube(position, stakes).evaluation
        )
        equity, theirs = (
            (playing_on.equity, stakes)
            if by_side_on_roll
            else (-playing_on.equity, stakes.swapped())
        )
        return evaluate(position._lost(level), stakes=theirs).equity <= equity + _NEGLIGIBLE

    def takes_resignation(self, game: Game, loser: int, level: int) -> bool:
        level = integer("level", level, 1, game.rules._facts.largest_win)
        on_roll = (game.player or 0) == loser
        return self.accepts_resignation(
            game.position, game.dice, game.stakes, level, by_side_on_roll=on_roll
        )

    def decide(self, game: Game) -> Move | Answer | Literal["double", "roll"]:
        """What whoever is to act in a running game should do."""
        if (offer := game.offer) is not None:
            beavers = offer.value.bit_length() - offer.stakes.cube.bit_length() - 1
            return self.answer(offer.position, offer.stakes, beavers)
        if game.dice is not None:
            return self.move(game.position, game.dice, game.stakes)
        return "double" if game.may_double and self.double(game.position, game.stakes) else "roll"

    def _settings(self, task: Task) -> Settings:
        player = self.player
        policy: Policy = "greedy" if player.policy == "random" else player.policy
        settings = Settings.of(task, policy=policy, depth=player.depth)
        return replace(settings, player=player)
