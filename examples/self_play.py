"""A PyTorch model learns long nardy from nothing by self-play, and then meets the greedy policy.

python self_play.py --games 15000

The model only judges boards. nardy finds the moves, picks among them and runs the duel.
"""

import argparse

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import nardy
from nardy import batch

Boards = NDArray[np.uint8]

GAMES_A_ROUND = 64
BOARDS_A_STEP = 256
LEARNING_RATE = 0.01
TRACE = 0.5  # The lambda of TD(lambda).

SIDE_INPUTS = 98  # Of Tesauro's 198.
MARS_IS_RARE = torch.tensor([0, 2, 0, 2, 0])


class Model(nn.Module):
    """The logits of win, win_gammon, win_backgammon, lose_gammon and lose_backgammon.

    It knows that a lead in the race is good. What each checker is worth where it stands, alone and
    among the others, it has to learn.
    """

    def __init__(self) -> None:
        super().__init__()
        self.alone = nn.Linear(SIDE_INPUTS, 1, bias=False)
        self.together = nn.Sequential(nn.Linear(198, 32), nn.Tanh(), nn.Linear(32, 5))
        nn.init.zeros_(self.alone.weight)

    def forward(self, boards: Boards) -> Tensor:
        inputs = torch.from_numpy(batch.encode(boards, nardy.LONG, threads=1))
        mine, theirs, _ = torch.split(inputs, SIDE_INPUTS, dim=1)
        pips = torch.from_numpy(boards).float() @ torch.arange(26.0)
        lead = pips.diff() / pips.sum(1, keepdim=True).sqrt() + self.alone(mine - theirs)
        logits: Tensor = lead * torch.tensor([1, 1, 0, -1, 0]) + 0.3 * self.together(inputs)
        # A side that has borne a checker off is safe from a mars, and there is no triple win.
        impossible = np.tile([False, False, True, False, True], (len(boards), 1))
        impossible[:, [3, 1]] = boards[:, :, 0] > 0
        return (logits - MARS_IS_RARE).masked_fill(torch.from_numpy(impossible), -20)

    def chances(self, boards: Boards) -> Tensor:
        """The evaluator. nardy may call it on any thread, so it turns gradients off itself."""
        with torch.no_grad():
            return torch.sigmoid(self(boards))


def flipped(chances: Tensor) -> Tensor:
    """The opponent's chances."""
    return torch.cat([1 - chances[:, :1], chances[:, 3:], chances[:, 1:3]], dim=1)


def play(model: Model, random: np.random.Generator) -> list[Boards]:
    """The boards of each turn of games that go side by side. A finished game stays as it is."""
    turns = [np.stack([nardy.Position.start().to_array()] * GAMES_A_ROUND)]
    while not batch.outcomes(turns[-1], nardy.LONG).all():
        dice = random.integers(1, 7, (GAMES_A_ROUND, 2))
        turns.append(batch.best_moves(turns[-1], dice, nardy.LONG, evaluator=model.chances))
    return turns


def examples(model: Model, turns: list[Boards]) -> tuple[Boards, Tensor]:
    """Each board of the games, with what the rest of its game says about its chances."""
    boards = np.concatenate(turns)
    running = batch.outcomes(boards, nardy.LONG) == 0
    # batch.evaluate gives a finished game its result, and asks the model about the others.
    judged = torch.from_numpy(
        batch.evaluate(boards, nardy.LONG, evaluator=model.chances, threads=1)
    )
    judged = judged.view(len(turns), GAMES_A_ROUND, 5)
    goes_on = torch.from_numpy(running).view(len(turns), GAMES_A_ROUND, 1)
    targets = judged.clone()
    for turn in reversed(range(len(turns) - 1)):
        ahead = flipped(torch.lerp(judged[turn + 1], targets[turn + 1], TRACE))
        targets[turn] = torch.where(goes_on[turn], ahead, judged[turn])
    return boards[running], targets.view(-1, 5)[running]


def train(games: int, seed: int) -> Model:
    torch.manual_seed(seed)
    model, random = Model(), np.random.default_rng(seed)
    rounds = max(games // GAMES_A_ROUND, 1)
    optimiser = torch.optim.Adam(model.parameters(), LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, rounds)
    for _ in range(rounds):
        boards, targets = examples(model, play(model, random))
        for rows in np.array_split(random.permutation(len(boards)), len(boards) // BOARDS_A_STEP):
            loss = nn.functional.binary_cross_entropy_with_logits(
                model(boards[rows]), targets[rows]
            )
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()
        schedule.step()
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn long nardy by self-play.")
    parser.add_argument("--games", type=int, default=15_000, help="the games to learn from")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    torch.set_num_threads(1)  # The model is too small to gain from more.
    model = train(arguments.games, arguments.seed)
    learner, greedy = nardy.Player(evaluator=model.chances), nardy.Player(policy="greedy")
    result = nardy.duel(learner, greedy, games=4000, variance_reduction=False)
    interval = "{:+.3f} to {:+.3f}".format(*result.interval)
    print(f"against greedy: {result.points:+.3f} points a game, 95% interval {interval}")


if __name__ == "__main__":
    main()
