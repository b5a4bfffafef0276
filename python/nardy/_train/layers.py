"""The two networks in floating point, and their passage to and from the engine's integers."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from nardy import _core
from nardy._networks.network import tensor_types
from nardy._networks.tensor_file import Tensors

_UNIT = 1 << _core.UNIT_BITS
_WEIGHT = 1 << _core.WEIGHT_BITS


class FirstLayer(nn.Linear):
    """A linear layer over the engine's inputs, which it centres and scales to ease the fitting."""

    centre: Tensor
    scale: Tensor

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.register_buffer("centre", torch.zeros(inputs))
        self.register_buffer("scale", torch.ones(inputs))

    def calibrate(self, inputs: Tensor) -> None:
        """Take the centre and the scale from a sample."""
        rows = inputs.flatten(end_dim=-2).float()
        self.centre.copy_(rows.mean(0))
        self.scale.copy_(1 / (2 * rows.std(0)).clamp(min=1))

    def forward(self, input: Tensor) -> Tensor:
        return super().forward(input.float().sub_(self.centre).mul_(self.scale))

    def to_integers(self) -> tuple[Tensor, Tensor]:
        weight = (self.weight * self.scale * _UNIT).round()
        # The centre is folded in after rounding, so that the rounding errors average out.
        return weight, (self.bias * _UNIT - weight @ self.centre).round()

    def from_integers(self, weight: Tensor, bias: Tensor) -> None:
        self.weight.copy_(weight / self.scale / _UNIT)
        self.bias.copy_((bias + weight @ self.centre) / _UNIT)


class UpperLayer(nn.Linear):
    def to_integers(self) -> tuple[Tensor, Tensor]:
        return (self.weight * _WEIGHT).round(), (self.bias * _WEIGHT * _UNIT).round()

    def from_integers(self, weight: Tensor, bias: Tensor) -> None:
        self.weight.copy_(weight / _WEIGHT)
        self.bias.copy_(bias / _WEIGHT / _UNIT)


class Networks(nn.Module):
    """The evaluator and the sifter of one game."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.evaluator = nn.Sequential(
            FirstLayer(_core.INPUTS, width),
            nn.ReLU(inplace=True),
            UpperLayer(width, _core.SECOND_WIDTH),
            nn.ReLU(inplace=True),
            UpperLayer(_core.SECOND_WIDTH, _core.THIRD_WIDTH),
            nn.ReLU(inplace=True),
            UpperLayer(_core.THIRD_WIDTH, 5),
        )
        self.sifter = nn.Sequential(
            FirstLayer(_core.CHECKER_INPUTS, _core.SIFTER_WIDTH),
            nn.ReLU(inplace=True),
            UpperLayer(_core.SIFTER_WIDTH, 1),
        )

    def evaluate(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """The evaluator's logits, and how much its first layer passes to the second."""
        first, activate, second, *rest = self.evaluator
        hidden = activate(first(inputs))
        activity = hidden.mean(0) @ second.get_parameter("weight").norm(dim=0)
        return nn.Sequential(second, *rest)(hidden), activity

    def _layers(self) -> dict[str, FirstLayer | UpperLayer]:
        names = ("first", "second", "third", "output", "sifter.first", "sifter.output")
        layers = (m for m in self.modules() if isinstance(m, FirstLayer | UpperLayer))
        return dict(zip(names, layers, strict=True))

    def calibrate(self, positions: Tensor, decisions: Tensor) -> None:
        firsts = (layer for layer in self.modules() if isinstance(layer, FirstLayer))
        for layer, inputs in zip(firsts, (positions, decisions), strict=True):
            layer.calibrate(inputs)

    @torch.no_grad()
    def to_integers(self) -> Tensors:
        floats: dict[str, Tensor] = {}
        for name, layer in self._layers().items():
            weight, floats[f"{name}.bias"] = layer.to_integers()
            floats[f"{name}.weight"] = weight.T
        types = tensor_types(self.width)
        return {name: _narrow(floats[name], dtype) for name, (dtype, _) in types.items()}

    @torch.no_grad()
    def from_integers(self, tensors: Tensors) -> None:
        for name, layer in self._layers().items():
            # The sifter's output has no bias: only differences between plays matter.
            bias = tensors.get(f"{name}.bias", np.zeros(1))
            weight = tensors[f"{name}.weight"].T
            layer.from_integers(torch.tensor(weight).float(), torch.tensor(bias).float())


def _narrow(values: Tensor, dtype: str) -> NDArray[Any]:
    limits = np.iinfo(dtype)
    return np.ascontiguousarray(values.double().numpy().clip(limits.min, limits.max), dtype=dtype)
