"""Trains a game's cube network, which gives each position its cube efficiencies.

python tools/cube_network.py --game long --output python/nardy/weights/long-cube.safetensors

The engine builds in those files, so a new one needs a new Behaviour once the old has been released.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from nardy import Network, _core
from nardy._networks import tensor_file
from nardy._rules.rules import GameName
from nardy._support.files import atomic_write
from nardy._train import integers, lessons
from nardy._train.curriculum import Curriculum
from nardy._train.layers import PHASES, SIDE_INPUTS, Perceptron, Shape
from nardy._train.replay import Columns

SHAPE = Shape(SIDE_INPUTS, (128, 64, 32), PHASES)
GAMES_A_ROUND = 500
PEAK_RATE = 2e-3
TRACE = 0.85
SAMPLE = 4096
PULL = 1e-4  # Towards the middle of the range, where an efficiency makes no difference.


class CubeLesson(lessons.PerceptronLesson):
    COLUMNS = ("boards", "rules", "states", "live", "found")
    CAPACITY = 500_000
    BATCH = 1024
    USES = 2.0

    def loss(self, rows: Columns) -> tuple[Tensor, Tensor]:
        outputs, _, charge = self._outputs(rows)
        logits = outputs.gather(1, torch.from_numpy(rows["states"]).long())
        efficiencies = _core.HIGHEST_EFFICIENCY * logits.sigmoid()
        errors = efficiencies * torch.from_numpy(rows["live"]) - torch.from_numpy(rows["found"])
        squares = errors.square().mean()
        return 10 * squares + PULL * logits.square().mean() + charge, squares.sqrt()


class CubeTrainer:
    def __init__(self, game: GameName, seed: int, threads: int) -> None:
        torch.manual_seed(seed)
        self.game, self.threads = game, threads
        self.random = np.random.default_rng(seed)
        self.curriculum = Curriculum(game, options=True)
        self.perceptron = Perceptron(SHAPE, _core.CUBE_STATES)
        self.lesson = CubeLesson(self.perceptron)
        self.first_rows = self.curriculum.starts(SAMPLE, self.random)
        self.perceptron.first.calibrate(self.sample().inputs)

    def sample(self) -> integers.Sample:
        replay = self.lesson.replay
        rows = replay.draw(SAMPLE, self.random) if replay else self.first_rows
        inputs, phases, _ = lessons.encode(SHAPE.inputs, rows)
        return integers.Sample(inputs, phases)

    def contents(self, command: str = "") -> bytes:
        tensors = integers.perceptron_tensors(self.perceptron, "cube.", self.sample(), self.game)
        header = {"game": self.game, "architecture": integers.description(SHAPE), "by": command}
        return tensor_file.to_bytes("cube network", 1, header, tensors)

    def run_round(self, games: int, rate: float) -> float:
        """Returns the error of the cubeful equity on games not yet learned from."""
        starts = self.curriculum.starts(games, self.random)
        plan = int(self.random.integers(2**63)), TRACE, self.threads
        network = Network.shipped(self.game)._native
        samples = _core.cube_samples(network, self.contents(), starts, *plan)
        samples["rules"] = starts["rules"][samples.pop("game")]
        return self.lesson.learn(samples, rate, 1.0, self.random)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--game", choices=("long", "backgammon"), default="long")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)

    trainer = CubeTrainer(options.game, options.seed, options.threads)
    command = f"tools/cube_network.py --game {options.game} --games {options.games}"
    for played in range(0, options.games, GAMES_A_ROUND):
        games = min(GAMES_A_ROUND, options.games - played)
        error = trainer.run_round(games, PEAK_RATE * (1 - played / options.games))
        print(f"{played + games:>9,} games  equity error {error:.4f}", flush=True)
        atomic_write(options.output, trainer.contents(f"{command} --seed {options.seed}"))


if __name__ == "__main__":
    main()
