"""What the command line fixes for every request."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from nardy import _core
from nardy._networks.network import Network, Weights, network_for
from nardy._networks.player import Player
from nardy._play.opponent import Opponent
from nardy._rollouts.settings import USUAL_DEPTH
from nardy._rules.rules import GameName, Rules
from nardy._support.threads import thread_count


@dataclass(frozen=True, kw_only=True)
class Settings:
    """`rules` holds the fields of Rules that were given. `jacoby` and `beavers` are for gnubg."""

    depth: int | None = None
    level: int | None = None
    network: Weights | None = None
    threads: int | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    jacoby: bool = True
    beavers: bool = True

    def __post_init__(self) -> None:
        # A bad option is refused at the start, not in every reply.
        Player(depth=self.depth or 0, level=self.level, weights=self.network)
        Rules(**self.rules)
        thread_count(self.threads)

    def service(
        self, *, boards: bool = False, depth: int | None = None, trials: int | None = None
    ) -> _core.Service:
        """What reads requests. `depth` and `trials` are the most that one may ask for."""
        given = {game: self.keywords(Rules(game))["weights"] for game in get_args(GameName)}
        networks = [network_for(game, each)._native for game, each in given.items() if each]
        threads = thread_count(self.threads)
        return _core.Service(
            dict(self.rules), self.depth, self.level, networks, threads, boards, depth, trials
        )

    def keywords(self, rules: Rules) -> dict[str, Any]:
        """`weights` and `threads`. The other game keeps its shipped network."""
        fits = not isinstance(self.network, Network) or self.network.game == rules.game
        return {"weights": self.network if fits else None, "threads": self.threads}

    def opponent(self, rules: Rules, level: int | None = None) -> Opponent:
        """At the level of a request, or else as the command line says."""
        if (level := self.level if level is None else level) is not None:
            return Opponent(Player(level=level), self.threads)
        depth = USUAL_DEPTH if self.depth is None else self.depth
        return Opponent(Player(depth=depth, weights=self.keywords(rules)["weights"]), self.threads)
