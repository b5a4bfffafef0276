"""One round of learning after another: play games, then fit the networks to them."""

import copy
from dataclasses import dataclass
from math import sqrt
from statistics import fmean

import numpy as np
import torch
from torch import Tensor, nn

from nardy import _core
from nardy._networks.network import Network
from nardy._rules.rules import GameName, Rules
from nardy._train import integers, lessons
from nardy._train.curriculum import Curriculum
from nardy._train.layers import SIDE_INPUTS, Networks, Shape
from nardy._train.replay import Columns

_MOST_GAMES_A_ROUND = 1000
_FEWEST_GAMES_A_ROUND = 200
_PEAK_RATE = 1.5e-3
_COOL_DOWN = 0.7  # The share of the run over which the rate falls.
_YOUTH = 30_000  # The games in which values still change fast, and old samples mislead.
_AVERAGED_ROUNDS = 8  # Games are played, and weights written, by a mean over about so many.
# A longer trace learns from further ahead, but adds the network's own errors there to each target.
_TRACES: dict[GameName, float] = {"long": 0.8, "backgammon": 0.6}
_DECIDED_TURNS = 0.15
_LABELLED_SHARE = 0.25  # Kept boards in a round, for each new one.
_SAMPLE = 2048


@dataclass(frozen=True)
class Plan:
    game: GameName
    games: int
    seed: int
    shape: Shape
    rate: float = 1.0  # The peak of the learning rate, as a share of the usual one.
    walls: bool = False  # Whether most games are short ones that begin at a wall.


@dataclass(frozen=True)
class Scores:
    """How the networks did on a round's games before learning from them."""

    equity_error: float
    sifter_loss: float
    luck_left: float


class Trainer(nn.Module):
    """Learns from its own games, or else from a teacher's.

    Its state dictionary is all that a run needs in order to go on. `averaged`, `played` and
    `experience` alone will do nearly as well.
    """

    played: Tensor
    experience: Tensor

    def __init__(
        self,
        plan: Plan,
        threads: int,
        teacher: Network | None = None,
        labels: Columns | None = None,
    ) -> None:
        super().__init__()
        self.plan = plan
        self._threads = threads
        self._teacher = teacher
        self._labels = labels and lessons.Values.samples(labels)
        knows_options = teacher is None or teacher.knows(Rules(plan.game, checkers=3))
        self._knows_options = knows_options and plan.shape.inputs == SIDE_INPUTS
        self.curriculum = Curriculum(plan.game, options=self._knows_options)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(plan.seed)
            self.networks = Networks(plan.shape)
        self.averaged = copy.deepcopy(self.networks)

        luck = self.networks.luck
        evaluator_lesson = lessons.Values if teacher is None else lessons.Imitation
        self._evaluator_lessons = [evaluator_lesson(e) for e in self.networks.evaluators]
        self.bucket_lessons = nn.ModuleList(self._evaluator_lessons)
        self.pruning_lesson = lessons.Preferences(self.networks.pruning)
        copies_luck = teacher is not None and integers.has_luck(teacher)
        self.luck_lesson = lessons.Luck(luck) if luck and not copies_luck else None
        self.register_buffer("played", torch.tensor(0))
        self.register_buffer("experience", torch.tensor(0))  # With the games of the first weights.

    def start_from(self, network: Network | None) -> None:
        """Begin a new run, with these weights or with random ones."""
        guide = self._teacher or network
        random = np.random.default_rng(self.plan.seed)
        starts = self.curriculum.starts(_FEWEST_GAMES_A_ROUND, random)
        _, decisions = self._play(guide or self.network(), starts, random, labelled=False)
        samples = dict(zip(self.networks.evaluators, self._samples(decisions), strict=True))
        if self.networks.luck is not None:
            samples[self.networks.luck] = self._encoded([decisions])
        for perceptron, sample in samples.items():
            perceptron.first.calibrate(sample.inputs)
        self.networks.pruning.first.calibrate(
            torch.tensor(_core.pruning_inputs(decisions["boards"]))
        )
        if network is not None:
            integers.load_evaluators(self.networks, network)
        for source in filter(None, (network, self._teacher)):
            integers.load_helpers(self.networks, source)
        if guide is not None:
            self.experience.fill_(guide.training.get("games", _YOUTH))
            with torch.random.fork_rng(devices=[]):
                torch.manual_seed(self.plan.seed)
                for perceptron, sample in samples.items():
                    perceptron.renew_dead_units(*sample)
        self.averaged.load_state_dict(self.networks.state_dict())

    def load_snapshot(self, state: dict[str, Tensor]) -> None:
        """Go on from the averaged weights and the place in the schedule, with a new optimiser."""
        self.played.fill_(state.pop("played"))
        self.experience.fill_(state.pop("experience"))
        weights = {name.removeprefix("averaged."): values for name, values in state.items()}
        self.networks.load_state_dict(weights)
        self.averaged.load_state_dict(weights)

    def network(self, command: str = "") -> Network:
        training = {"command": command, "seed": self.plan.seed, "games": int(self.experience)}
        starts = self.curriculum.starts(_SAMPLE, np.random.default_rng(int(self.experience)))
        parts = self.averaged, self.plan.game, self._samples(starts), training
        return integers.to_network(*parts, knows_options=self._knows_options)

    def run_round(self) -> Scores:
        young = int(self.experience) < _YOUTH
        games = _FEWEST_GAMES_A_ROUND if young else _MOST_GAMES_A_ROUND
        games = min(games, self.plan.games - int(self.played))
        random = np.random.default_rng((self.plan.seed, int(self.experience)))
        starts = (
            self.curriculum.starts_at_walls(games, random, self._threads)
            if self.plan.walls
            else self.curriculum.starts(games, random)
        )
        left = 1 - int(self.played) / self.plan.games
        rate = self.plan.rate * _PEAK_RATE * min(left / _COOL_DOWN + 0.005, 1)
        pace = (rate, 0.25 if young else 1.0, random)

        if self._teacher is None:
            positions, decisions = self._play(self.network(), starts, random, labelled=True)
            self.curriculum.note(positions)
            taught = self._with_labels(lessons.Values.samples(positions), random)
        else:
            learns_luck = self.luck_lesson is not None
            positions, decisions = self._play(self._teacher, starts, random, labelled=learns_luck)
            taught = lessons.Imitation.samples(decisions)
            decisions = {k: v[:: round(1 / _DECIDED_TURNS)] for k, v in decisions.items()}
        parts = lessons.by_bucket(self.plan.shape, taught)
        errors = [
            lesson.learn(part, *pace)
            for lesson, part in zip(self._evaluator_lessons, parts, strict=True)
        ]
        error = sqrt(fmean(np.square(errors), [len(part["boards"]) or 1e-9 for part in parts]))
        given_up = self.pruning_lesson.learn(decisions, *pace)
        luck_left = self.luck_lesson.learn(positions, *pace) if self.luck_lesson else 1.0

        self._average(
            1.0 if young else 1 / min(_AVERAGED_ROUNDS, 1 + int(self.played) / games / 10)
        )
        self.played += games
        self.experience += games
        return Scores(equity_error=error, sifter_loss=given_up, luck_left=luck_left)

    def _with_labels(self, taught: Columns, random: np.random.Generator) -> Columns:
        if self._labels is None:
            return taught
        count = round(_LABELLED_SHARE * len(taught["boards"]))
        rows = random.integers(len(self._labels["boards"]), size=count)
        return {
            name: np.concatenate([taught[name], kept[rows]]) for name, kept in self._labels.items()
        }

    def _samples(self, rows: Columns) -> list[integers.Sample]:
        """For each bucket, its own among these rows and some that it has learned from.

        Where those are few, all of the rows stand in for them.
        """
        random = np.random.default_rng(int(self.experience))
        parts = lessons.by_bucket(self.plan.shape, rows)
        samples = []
        for lesson, own in zip(self._evaluator_lessons, parts, strict=True):
            is_enough = len(own["boards"]) + len(lesson.replay) >= _SAMPLE // 2
            learned = [lesson.replay.draw(_SAMPLE, random)] if lesson.replay else []
            samples.append(self._encoded([own if is_enough else rows, *learned]))
        return samples

    def _encoded(self, parts: list[Columns]) -> integers.Sample:
        encoded = [lessons.encode(self.plan.shape.inputs, p) for p in parts]
        inputs, phases, _ = map(torch.cat, zip(*encoded, strict=True))
        return integers.Sample(inputs, phases)

    @torch.no_grad()
    def _average(self, share: float) -> None:
        for mean, latest in zip(
            self.averaged.parameters(), self.networks.parameters(), strict=True
        ):
            mean.lerp_(latest, share)

    def _play(
        self, network: Network, starts: Columns, random: np.random.Generator, *, labelled: bool
    ) -> tuple[Columns, Columns]:
        """The samples of positions, if they are to be `labelled`, and those of decisions."""
        # A young network learns from how its games end, and a grown one from the next few turns.
        grown = _TRACES[self.plan.game]
        trace = grown + (0.95 - grown) * max(1 - int(self.experience) / _YOUTH, 0)
        decided = _DECIDED_TURNS if labelled and self._teacher is None else 1.0
        plan = int(random.integers(2**63)), labelled, trace, decided, self._threads
        samples = _core.self_play(network._native, starts, *plan)
        for columns in samples:
            columns["rules"] = starts["rules"][columns.pop("game")]
        return samples
