"""What the networks are fitted to."""

import torch
from torch import Tensor
from torch.nn.functional import softplus

from nardy import _core
from nardy._analysis.evaluation import POINTS
from nardy._rules.rules import ROLLS

# The equity gap at which pruning should find one play e times as likely as another.
_TEMPERATURE = 0.04
_LARGEST_LOGIT = 14  # Larger ones say nothing more, and would strain the 16-bit layers.
_POINTS = torch.tensor(POINTS, dtype=torch.float32)
_THROWS = torch.tensor([1.0 if high == low else 2.0 for high, low in ROLLS])
_LUCK_CHANCES = [0, 1, 3]  # A win, a gammon, and losing a gammon.


def equity_of(chances: Tensor) -> Tensor:
    return chances @ _POINTS - 1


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
    """The loss, and each error of the equity, whose square is one part of it.

    The other part, cross-entropy over the endings, keeps lopsided positions accurate.
    """
    errors = (chances_of(logits, possible) - targets) @ _POINTS
    targets = targets.clamp(0, 1)
    conditions = _conditions(targets)
    entropy = (
        (conditions * softplus(logits) - targets.minimum(conditions) * logits) * possible
    ).sum()
    excess = (logits.abs() - _LARGEST_LOGIT).relu().sum()
    return errors.square().mean() + (entropy + 1e-4 * excess) / len(logits), errors


def ranking_loss(errors: Tensor) -> Tensor:
    """Only the errors that the plays of a roll do not share can change which is chosen."""
    return errors.var(1, correction=0).mean()


def pruning_loss(scores: Tensor, equities: Tensor, plays: Tensor) -> tuple[Tensor, Tensor]:
    """The loss, and the equity that playing the pruning network's favourite would give up."""
    absent = torch.arange(scores.shape[1]) >= plays[:, None]
    scores, equities = scores.masked_fill(absent, -100), equities.masked_fill(absent, -100)
    wanted = (equities / _TEMPERATURE).softmax(1)
    loss = -(wanted * (scores / _TEMPERATURE).log_softmax(1)).sum(1).mean()
    played = equities.gather(1, scores.argmax(1, keepdim=True)).squeeze(1)
    return loss, (equities.amax(1) - played).mean()


def luck_loss(outputs: Tensor, after_rolls: Tensor, possible: Tensor) -> tuple[Tensor, Tensor]:
    """The loss, and the share of the variance of the luck that the estimates leave.

    Luck is centred before use, so only the differences between a position's rolls are fitted.
    """
    estimates = outputs.view(len(outputs), len(ROLLS), -1)
    errors = estimates * possible[:, None, _LUCK_CHANCES] / _core.LUCK_SCALE
    throws = _THROWS[None, :, None]

    def spread(values: Tensor) -> Tensor:
        mean = (values * throws).sum(1, keepdim=True) / throws.sum(1, keepdim=True)
        return ((values - mean).square() * throws).mean()

    equities = (after_rolls @ _POINTS)[..., None]
    left = spread((errors @ _POINTS[_LUCK_CHANCES])[..., None] - equities)
    parts = spread(errors - after_rolls[..., _LUCK_CHANCES])
    return left + parts, left / spread(equities).clamp(min=1e-9)
