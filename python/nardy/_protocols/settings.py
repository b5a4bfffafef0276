"""What the command line fixes for every request."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from nardy._networks.network import Network, Weights
from nardy._networks.player import Player
from nardy._rules.rules import Rules
from nardy._support.threads import thread_count


@dataclass(frozen=True, kw_only=True)
class Settings:
    """`rules` holds the fields of Rules that were given. `jacoby` and `beavers` are for gnubg."""

    depth: int | None = None
    network: Weights | None = None
    threads: int | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    jacoby: bool = True
    beavers: bool = True

    def __post_init__(self) -> None:
        # A bad option is refused at the start, not in every reply.
        Player(depth=self.depth or 0)
        Rules(**self.rules)
        thread_count(self.threads)

    def keywords(self, rules: Rules) -> dict[str, Any]:
        """`weights` and `threads`. The other game keeps its shipped network."""
        fits = not isinstance(self.network, Network) or self.network.game == rules.game
        return {"weights": self.network if fits else None, "threads": self.threads}
