"""One round of learning after another: play games, then fit the networks to them."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from nardy import _core
from nardy._networks.network import Network
from nardy._rules.rules import GameName
from nardy._train.layers import Networks
from nardy._train.losses import evaluator_loss, sifter_loss
from nardy._train.replay import Replay
from nardy._train.soap import Soap

GAMES_A_ROUND = 200

_BATCH = 2048
_SIFTER_BATCH = 512
_USES = 4.0  # How often a position is drawn, on average.
_SIFTER_USES = 1.5
_ACTIVITY_COST = 2e-5  # Keeps most first-layer units silent, and the engine skips those.
_PEAK_RATE = 2e-3
_SIFTER_RATE_SHARE = 0.5
_WARM_UP_STEPS = 100
_COOL_DOWN = 0.7  # The share of the run over which the rate falls.
_YOUTH = 30_000  # The games in which values still change fast, and old samples mislead.


@dataclass(frozen=True)
class Plan:
    game: GameName
    games: int
    seed: int
    width: int


@dataclass(frozen=True)
class Scores:
    """How the networks did on a round's games before learning from them."""

    equity_error: float
    sifter_loss: float


class Trainer(nn.Module):
    """Its state dictionary is all that a run needs in order to go on."""

    played: Tensor
    experience: Tensor

    def __init__(self, plan: Plan, threads: int) -> None:
        super().__init__()
        self.plan = plan
        self._threads = threads
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(plan.seed)
            self.networks = Networks(plan.width)
        self.evaluator_optimiser = Soap(self.networks.evaluator)
        self.sifter_optimiser = Soap(self.networks.sifter)
        self.register_buffer("played", torch.tensor(0))
        self.register_buffer("experience", torch.tensor(0))  # With the games of the first weights.
        self._positions = Replay(600_000)
        self._decisions = Replay(120_000)

    def start_from(self, network: Network | None) -> None:
        """Begin a new run, with these weights or with random ones."""
        inputs, _, _, plays, _ = self._play(network or self.network(), GAMES_A_ROUND)
        self.networks.calibrate(inputs, plays[:, 0])
        if network is not None:
            self.networks.from_integers(network._tensors)
            self.experience.fill_(network.training.get("games", _YOUTH))

    def network(self, command: str = "") -> Network:
        training = {"command": command, "seed": self.plan.seed, "games": int(self.experience)}
        return Network._of(self.plan.game, self.networks.to_integers(), training)

    def run_round(self) -> Scores:
        games = min(GAMES_A_ROUND, self.plan.games - int(self.played))
        inputs, targets, possible, plays, equities = self._play(self.network(), games)
        evaluator, sifter = self.networks.evaluator, self.networks.sifter
        with torch.no_grad():
            sample = slice(None, None, 8)
            _, squared = evaluator_loss(
                evaluator(inputs[sample]), targets[sample], possible[sample]
            )
            _, given_up = sifter_loss(sifter(plays[sample]), equities[sample])
        self._positions.add((inputs, targets, possible))
        self._decisions.add((plays, equities))

        draws = torch.Generator().manual_seed(hash((self.plan.seed, int(self.played))))
        reach = 1.0 if self.experience >= _YOUTH else 0.25
        for _ in range(max(round(_USES * len(inputs) / _BATCH), 1)):
            batch, *wanted = self._positions.draw(_BATCH, reach, draws)
            logits, activity = self.networks.evaluate(batch)
            loss, _ = evaluator_loss(logits, *wanted)
            self.evaluator_optimiser.step(loss + _ACTIVITY_COST * activity, self._rate())
        for _ in range(max(round(_SIFTER_USES * len(plays) / _SIFTER_BATCH), 1)):
            batch, wanted_equities = self._decisions.draw(_SIFTER_BATCH, reach, draws)
            loss, _ = sifter_loss(sifter(batch), wanted_equities)
            self.sifter_optimiser.step(loss, _SIFTER_RATE_SHARE * self._rate())

        self.played += games
        self.experience += games
        return Scores(equity_error=float(squared.sqrt()), sifter_loss=float(given_up))

    def _play(self, network: Network, games: int) -> list[Tensor]:
        # A young network learns from how its games end, and a grown one from the next few turns.
        trace = 0.6 + 0.35 * max(1 - int(self.experience) / _YOUTH, 0)
        arrays = _core.self_play(
            network._native, self.plan.seed, int(self.experience), games, trace, self._threads
        )
        return [torch.from_numpy(array) for array in arrays]

    def _rate(self) -> float:
        warmth = min((int(self.evaluator_optimiser.steps) + 1) / _WARM_UP_STEPS, 1)
        left = 1 - int(self.played) / self.plan.games
        return _PEAK_RATE * warmth * min(left / _COOL_DOWN + 0.005, 1)
