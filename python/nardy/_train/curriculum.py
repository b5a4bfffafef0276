"""Where training games begin: as the core draws them, and where the network has just erred."""

import numpy as np

from nardy import _core
from nardy._networks.network import Network
from nardy._rules.rules import GameName
from nardy._train.replay import Columns

_REPLAYED_GAMES = 0.15  # These begin where the network last disagreed most with its own search:
_WORST_POSITIONS = 0.02  # among this share of the last round's positions.
_WALLED_GAMES = 0.8


class Curriculum:
    """Starts have `boards`, the codes of their `rules`, and the most `turns` of each game."""

    def __init__(self, game: GameName, *, options: bool) -> None:
        self._network, self._options = Network.shipped(game)._native, options
        self._hard: Columns = {}

    def starts(self, games: int, random: np.random.Generator) -> Columns:
        seed = int(random.integers(2**63))
        starts = _core.usual_starts(self._network, self._options, games, seed)
        return self._with_hard(starts, random)

    def starts_at_walls(self, games: int, random: np.random.Generator, threads: int) -> Columns:
        """Mostly short games from walls, and enough of the usual ones that the rest is kept."""
        short, seed = int(_WALLED_GAMES * games), int(random.integers(2**63))
        walled = self._with_hard(_core.starts_at_walls(self._network, short, seed, threads), random)
        usual = self.starts(games - short, random)
        return {name: np.concatenate([walled[name], usual[name]]) for name in usual}

    def note(self, positions: Columns) -> None:
        errors = np.abs(positions["disagreement"])
        if len(worst := np.argsort(-errors)[: int(_WORST_POSITIONS * len(errors))]):
            self._hard = {name: positions[name][worst] for name in ("boards", "rules")}

    def _with_hard(self, starts: Columns, random: np.random.Generator) -> Columns:
        if self._hard:
            count = int(_REPLAYED_GAMES * len(starts["boards"]))
            rows = random.integers(len(self._hard["boards"]), size=count)
            for name, column in self._hard.items():
                starts[name][:count] = column[rows]
        return starts
