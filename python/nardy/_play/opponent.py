"""The engine as an opponent: its moves, its cube and its answer to a resignation."""

from dataclasses import dataclass
from typing import Literal

from nardy import _core
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._networks.player import Player
from nardy._records import Game
from nardy._rules.stakes import Stakes
from nardy._support.threads import thread_count

Answer = Literal["take", "drop", "beaver"]


@dataclass(frozen=True)
class Opponent:
    """Every position and stakes is seen by the side on roll, so a double is answered from the
    doubler's view. Only a network turns the cube; the other policies take every double.
    """

    player: Player
    threads: int | None = None

    def _at(self, position: Position) -> _core.Opponent:
        engine, depth = self.player._engine_for(position.rules).engine, self.player.depth
        uses_cube = self.player.policy == "network"
        return _core.Opponent(engine, depth, thread_count(self.threads), uses_cube)

    def move(self, position: Position, dice: tuple[int, int], stakes: Stakes) -> Move:
        return Move._of(position, self._at(position).play(position._native, stakes._native, dice))

    def double(self, position: Position, stakes: Stakes) -> bool:
        return self._at(position).doubles(position._native, stakes._native)

    def answer(self, position: Position, stakes: Stakes) -> Answer:
        answer: Answer = self._at(position).answer(position._native, stakes._native)
        return answer

    def decide(self, game: Game) -> Move | str:
        """A move, or the name of the Game method to call, for whoever is to act."""
        action, bits = self._at(game.position).decide(game._native)
        return Move._of(game.position, bits) if action == "play" else str(action)
