"""What the command line fixes for every request."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from nardy import _core
from nardy._networks.network import Network, Weights, network_for
from nardy._networks.player import Player
from nardy._rules.rules import GameName, Rules
from nardy._support.threads import thread_count


@dataclass(frozen=True, kw_only=True)
class ServerOptions:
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
        games = [self.network.game] if isinstance(self.network, Network) else get_args(GameName)
        networks = [network_for(game, self.network)._native for game in games if self.network]
        threads = thread_count(self.threads)
        return _core.Service(
            dict(self.rules), self.depth, self.level, networks, threads, boards, depth, trials
        )
