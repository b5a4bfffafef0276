"""What the two networks are fitted to."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from nardy import _core

# The equity gap at which the sifter should find one play e times as likely as another.
_TEMPERATURE = 0.04
_POINTS = torch.tensor([2.0, 1.0, 1.0, -1.0, -1.0])


def _conditions(chances: Tensor) -> Tensor:
    """For each output, the chance of the event that it is conditional on."""
    win, win_gammon, _, lose_gammon, _ = chances.unbind(1)
    return torch.stack([torch.ones_like(win), win, win_gammon, 1 - win, lose_gammon], 1)


def chances_of(logits: Tensor, possible: Tensor) -> Tensor:
    """The five chances, as the engine derives them from the outputs."""
    win, gammon, backgammon, lose_gammon, lose_backgammon = (logits.sigmoid() * possible).unbind(1)
    won, lost = win * gammon, (1 - win) * lose_gammon
    return torch.stack([win, won, won * backgammon, lost, lost * lose_backgammon], 1)


def evaluator_loss(logits: Tensor, targets: Tensor, possible: Tensor) -> tuple[Tensor, Tensor]:
    """The loss, and the mean squared error of the equity, which is one part of it.

    The other part, cross-entropy over the endings, keeps lopsided positions accurate.
    """
    squared_error = ((chances_of(logits, possible) - targets) @ _POINTS).square().mean()
    targets = targets.clamp(0, 1)
    conditions = _conditions(targets)
    conditional = (targets / conditions.clamp(min=1e-9)).clamp(max=1)
    entropy = binary_cross_entropy_with_logits(
        logits, conditional, weight=conditions * possible, reduction="sum"
    )
    return squared_error + entropy / len(logits), squared_error


def sifter_loss(scores: Tensor, equities: Tensor) -> tuple[Tensor, Tensor]:
    """The loss, and the equity that playing the sifter's favourite would give up."""
    scores = scores.squeeze(-1).masked_fill(equities == _core.ABSENT_PLAY, _core.ABSENT_PLAY)
    wanted = (equities / _TEMPERATURE).softmax(1)
    loss = -(wanted * (scores / _TEMPERATURE).log_softmax(1)).sum(1).mean()
    played = equities.gather(1, scores.argmax(1, keepdim=True)).squeeze(1)
    return loss, (equities.amax(1) - played).mean()
