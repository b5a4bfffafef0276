"""For each network, what it remembers of past games and how it takes a step on them."""

from abc import ABC, abstractmethod
from math import prod
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from nardy import _core
from nardy._train import losses
from nardy._train.layers import Perceptron, Pruning, Shape
from nardy._train.replay import Columns, Replay
from nardy._train.soap import Soap

_ACTIVITY_COST = 1e-5  # Keeps most first-layer units silent, and the engine skips those.


def encode(input_set: int, rows: Columns) -> tuple[Tensor, ...]:
    """The inputs, the phase and the possible endings of each board."""
    boards = np.ascontiguousarray(rows["boards"]).reshape(-1, 2, 26)
    rules = rows["rules"].repeat(prod(rows["boards"].shape[1:-2]))
    return tuple(map(torch.from_numpy, _core.network_inputs(input_set, rules, boards)))


def by_bucket(shape: Shape, rows: Columns) -> list[Columns]:
    """The rows of each bucket. The plays of a roll stay with the best of them."""
    boards = rows["boards"][:, 0] if rows["boards"].ndim > 3 else rows["boards"]
    found = _core.buckets_of(shape.pip_bounds, rows["rules"], np.ascontiguousarray(boards))
    return [{k: v[found == bucket] for k, v in rows.items()} for bucket in range(shape.buckets)]


class Lesson(nn.Module, ABC):
    """Its state is that of its optimiser. The samples are not kept over a stop."""

    COLUMNS: ClassVar[tuple[str, ...]]
    CAPACITY: ClassVar[int]
    BATCH: ClassVar[int]
    USES: ClassVar[float]  # How often a sample is drawn, on average.
    RATE: ClassVar[float] = 1.0  # As a share of the schedule's.

    def __init__(self, network: nn.Module, buckets: int = 1) -> None:
        super().__init__()
        self.optimiser = Soap(network)
        self.replay = Replay(self.CAPACITY // buckets)

    @abstractmethod
    def loss(self, rows: Columns) -> tuple[Tensor, Tensor]:
        """What is minimised, and a score that is easier to read."""

    def learn(self, new: Columns, rate: float, reach: float, random: np.random.Generator) -> float:
        """Take in a round's samples. Returns the score on them from before."""
        count = len(new["boards"])
        if count == 0:
            return 0.0
        self.replay.add({name: new[name] for name in self.COLUMNS})
        rows = random.integers(count, size=self.BATCH)
        with torch.no_grad():
            _, score = self.loss({name: new[name][rows] for name in self.COLUMNS})
        batch = round(self.BATCH * reach)  # A young network gains more from many small steps.
        for _ in range(max(round(self.USES * count / batch), 1)):
            loss, _ = self.loss(self.replay.draw(batch, random, reach))
            self.optimiser.step(loss, self.RATE * rate)
        return float(score)


class PerceptronLesson(Lesson):
    def __init__(self, network: Perceptron) -> None:
        super().__init__(network, network.shape.buckets)
        self._run = network.with_activity
        self._input_set = network.shape.inputs

    def _outputs(self, rows: Columns) -> tuple[Tensor, Tensor, Tensor]:
        """The outputs, the possible endings, and the charge for activity."""
        inputs, phases, possible = encode(self._input_set, rows)
        outputs, activity = self._run(inputs, phases)
        return outputs, possible, _ACTIVITY_COST * activity


class _EvaluatorLesson(PerceptronLesson):
    """A sample is some plays of one roll. Their differences count most, since they decide."""

    COLUMNS = ("boards", "rules", "chances")
    RANKED: ClassVar[int]  # So many of a sample's plays.
    RANKING_WEIGHT: ClassVar[float]

    def loss(self, rows: Columns) -> tuple[Tensor, Tensor]:
        logits, possible, charge = self._outputs(rows)
        targets = torch.from_numpy(rows["chances"])
        loss, errors = losses.evaluator_loss(logits, targets.flatten(end_dim=1), possible)
        ranking = losses.ranking_loss(errors.view(len(targets), -1)[:, : self.RANKED])
        return loss + self.RANKING_WEIGHT * ranking + charge, errors.square().mean().sqrt()


class Values(_EvaluatorLesson):
    """The evaluator learns better chances than its own, for a play and its nearest rival."""

    CAPACITY = 2_000_000
    BATCH = 1024
    USES = 2.5
    RANKED = 2
    RANKING_WEIGHT = 8.0

    @staticmethod
    def samples(positions: Columns) -> Columns:
        """Positions that have no rivals are paired with themselves."""
        boards, chances = positions["boards"], positions["chances"]
        return {
            "boards": np.stack([boards, positions.get("rivals", boards)], 1),
            "chances": np.stack([chances, positions.get("rival_chances", chances)], 1),
            "rules": positions["rules"],
        }


class Imitation(_EvaluatorLesson):
    """The evaluator learns a teacher's view of the best three plays of a roll, and of one more."""

    CAPACITY = 1_000_000
    BATCH = 512
    USES = 1.0
    RATE = 2.0
    RANKED = 3
    RANKING_WEIGHT = 6.0

    @classmethod
    def samples(cls, decisions: Columns) -> Columns:
        plays = {name: decisions[name][:, : cls.RANKED + 1] for name in ("boards", "chances")}
        return {**plays, "rules": decisions["rules"]}


class Luck(PerceptronLesson):
    COLUMNS = ("boards", "rules", "after_rolls")
    CAPACITY = 600_000
    BATCH = 1024
    USES = 1.5
    RATE = 2.0

    def loss(self, rows: Columns) -> tuple[Tensor, Tensor]:
        outputs, possible, charge = self._outputs(rows)
        loss, left = losses.luck_loss(outputs, torch.from_numpy(rows["after_rolls"]), possible)
        return loss + charge, left


class Preferences(Lesson):
    """The pruning network learns which plays the evaluator likes."""

    COLUMNS = ("boards", "plays", "chances")
    CAPACITY = 200_000
    BATCH = 512
    USES = 1.0
    RATE = 0.3

    def __init__(self, network: Pruning) -> None:
        super().__init__(network)
        self._run = network.__call__

    def loss(self, rows: Columns) -> tuple[Tensor, Tensor]:
        equities = -losses.equity_of(torch.from_numpy(rows["chances"]))
        scores = self._run(torch.from_numpy(_core.pruning_inputs(rows["boards"])))
        return losses.pruning_loss(scores.view_as(equities), equities, torch.tensor(rows["plays"]))
