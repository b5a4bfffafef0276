"""Adam in the eigenbasis of each layer's gradients: SOAP (Vyas et al., 2024).

Board inputs are strongly correlated, which plain Adam copes with slowly. PyTorch has no such
optimiser of its own.
"""

import torch
from torch import Tensor, nn

from nardy._train.layers import PRODUCT

_MOMENTUM = 0.95
_MEMORY = 0.99
_STEPS_PER_BASIS = 100
_EARLY_TURNS = (5, 11, 21, 41)
_STEPS_PER_SAMPLE = 3
_WEIGHT_DECAY = 0.01
_WARM_UP_STEPS = 200


class _Layer(nn.Module):
    """The optimiser's state for one linear layer, whose bias counts as one more input."""

    left: Tensor
    right: Tensor
    left_basis: Tensor
    right_basis: Tensor
    mean: Tensor
    square: Tensor

    def __init__(self, outputs: int, inputs: int) -> None:
        super().__init__()
        for side, size in (("left", outputs), ("right", inputs + 1)):
            self.register_buffer(side, torch.zeros(size, size))
            self.register_buffer(f"{side}_basis", torch.eye(size))
        self.register_buffer("mean", torch.zeros(outputs, inputs + 1))
        self.register_buffer("square", torch.zeros(outputs, inputs + 1))
        self._bases: tuple[Tensor, Tensor] | None = None  # As the products take them.

    def direction(self, gradient: Tensor, step: int) -> Tensor:
        gradient = gradient.to(PRODUCT)
        if step % _STEPS_PER_SAMPLE == 1:
            self.left.mul_(_MEMORY).add_(gradient @ gradient.T)
            self.right.mul_(_MEMORY).add_(gradient.T @ gradient)
        if step % _STEPS_PER_BASIS == 1 or step in _EARLY_TURNS:
            self._turn_bases()
        if self._bases is None:
            self._bases = self.left_basis.to(PRODUCT), self.right_basis.to(PRODUCT)
        left, right = self._bases
        rotated = (left.T @ gradient @ right).float()
        self.mean.lerp_(rotated, 1 - _MOMENTUM)
        self.square.lerp_(rotated.square_(), 1 - _MEMORY)
        unbias = (1 - _MEMORY**step) ** 0.5 / (1 - _MOMENTUM**step)
        scaled = self.mean / self.square.sqrt().add_(1e-8)
        return (left @ scaled.mul_(unbias).to(PRODUCT) @ right.T).float()

    def _turn_bases(self) -> None:
        left, right = _refine(self.left, self.left_basis), _refine(self.right, self.right_basis)
        left_turn, right_turn = left.T @ self.left_basis, self.right_basis.T @ right
        self.mean.copy_(left_turn @ self.mean @ right_turn)
        self.square.copy_(left_turn.square() @ self.square @ right_turn.square())
        self.left_basis.copy_(left)
        self.right_basis.copy_(right)
        self._bases = None


def _refine(moments: Tensor, basis: Tensor) -> Tensor:
    """One step of orthogonal iteration towards the eigenvectors, the largest first."""
    image = moments @ basis + basis * (1e-7 * moments.trace() / len(moments) + 1e-30)
    order = (basis * image).sum(0).argsort(descending=True)
    refined: Tensor = torch.linalg.qr(image[:, order]).Q
    return refined


class Soap(nn.Module):
    """Optimises the linear layers of a network. A module, so that its state saves like one."""

    steps: Tensor

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        linear = [layer for layer in network.modules() if isinstance(layer, nn.Linear)]
        self._pairs = [(layer, _Layer(layer.out_features, layer.in_features)) for layer in linear]
        self.layers = nn.ModuleList(state for _, state in self._pairs)
        self.register_buffer("steps", torch.tensor(0))

    def step(self, loss: Tensor, rate: float) -> None:
        parameters = [p for layer, _ in self._pairs for p in (layer.weight, layer.bias)]
        gradients = iter(torch.autograd.grad(loss, parameters, materialize_grads=True))
        step = int(self.steps.add_(1))
        rate *= min(step / _WARM_UP_STEPS, 1)
        with torch.no_grad():
            for layer, state in self._pairs:
                gradient = torch.column_stack([next(gradients), next(gradients)])
                direction = state.direction(gradient, step)
                layer.weight.mul_(1 - rate * _WEIGHT_DECAY).sub_(direction[:, :-1], alpha=rate)
                layer.bias.sub_(direction[:, -1], alpha=rate)
