"""The networks in floating point. `integers.py` takes them to the engine and back."""

from dataclasses import dataclass
from typing import Self, cast

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from nardy import _core

BOARD_INPUTS, SIDE_INPUTS = 1, 2  # The engine's input sets.
PHASES = 3
CHANCES = 5
LUCK_PARTS = 3
ROLLS = 21
_DEAD = 1e-6
_FEWEST_TO_TELL = 1000
# Large matrices are multiplied in this type. With its instructions, bfloat16 is four times as fast.
PRODUCT = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


@dataclass(frozen=True)
class Shape:
    inputs: int
    widths: tuple[int, int, int]
    stacks: int
    pip_bounds: tuple[int, ...] = ()  # As in src/eval/network/buckets.hpp.

    @property
    def buckets(self) -> int:
        return _core.bucket_count(self.pip_bounds)

    @classmethod
    def of_width(cls, width: int) -> Self:
        """A wide network is short of games, and a narrow one of room: it gets a stack a phase."""
        if width >= 768:
            return cls(SIDE_INPUTS, (width, 192, 32), 1)
        return cls(SIDE_INPUTS, (width, 64, 32), PHASES)


LUCK_SHAPE = Shape(SIDE_INPUTS, (256, 128, 64), 1)


def product(inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    return linear(inputs, weight.to(inputs.dtype), None if bias is None else bias.to(inputs.dtype))


def _spread(rows: Tensor) -> Tensor:
    """The standard deviation of each column, several times as fast as `rows.std(0)`."""
    return (rows - rows.mean(0)).square_().mean(0).sqrt()


class FirstLayer(nn.Module):
    """A linear layer over the engine's inputs, which it centres and scales to ease the fitting."""

    centre: Tensor
    scale: Tensor

    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.common = nn.Linear(inputs, units)
        self.register_buffer("centre", torch.zeros(inputs))
        self.register_buffer("scale", torch.ones(inputs))

    def calibrate(self, inputs: Tensor) -> None:
        """Take the centre and the scale from a sample."""
        rows = inputs.reshape(-1, len(self.centre)).float()
        self.centre.copy_((4 * rows.mean(0)).round() / 4)  # Quarters are exact in bfloat16.
        self.scale.copy_(1 / (2 * _spread(rows)).nan_to_num().clamp(min=1))

    def forward(self, inputs: Tensor, dtype: torch.dtype = PRODUCT) -> Tensor:
        centred = inputs.to(dtype).sub_(self.centre.to(dtype))
        return product(centred, self.common.weight * self.scale, self.common.bias)


class SidesLayer(FirstLayer):
    """A first layer whose second half sees the board as the first would with the sides exchanged.

    With m and t the two sides' inputs, the halves are `common(m + t) ± contrast(m - t)`. So the
    layer has half the weights of a plain one, and each learns from both sides.
    """

    def __init__(self, units: int) -> None:
        super().__init__(_core.SIDE_INPUTS, units // 2)
        self.contrast = nn.Linear(_core.SIDE_INPUTS, units // 2)  # Its bias is not used.

    def forward(self, inputs: Tensor, dtype: torch.dtype = PRODUCT) -> Tensor:
        mine, theirs = inputs.to(dtype).chunk(2, 1)
        both = (mine + theirs).sub_(2 * self.centre.to(dtype))
        common = product(both, self.common.weight * self.scale, self.common.bias)
        contrast = product(mine - theirs, self.contrast.weight * self.scale)
        return torch.cat([common + contrast, common - contrast], 1)


class _SquaredRelu(torch.autograd.Function):
    """`x.relu().square()` in half the passes over memory. It overwrites `x`."""

    @staticmethod
    def forward(ctx: torch.autograd.function.FunctionCtx, sums: Tensor) -> Tensor:
        positive = sums.detach().relu_()
        ctx.save_for_backward(positive)
        return positive * positive

    @staticmethod
    def backward(ctx: torch.autograd.function.BackwardCFunction, *gradient: Tensor) -> Tensor:
        (positive,) = ctx.saved_tensors
        return torch.addcmul(positive.new_zeros(()), gradient[0], positive, value=2)


class Perceptron(nn.Module):
    """A first layer and its upper stacks. Each upper layer holds all stacks side by side."""

    def __init__(self, shape: Shape, outputs: int) -> None:
        super().__init__()
        self.shape = shape
        first, second, third = shape.widths
        self.squared = shape.inputs == SIDE_INPUTS
        self.first = SidesLayer(first) if self.squared else FirstLayer(_core.BOARD_INPUTS, first)
        self.second = nn.Linear(first, shape.stacks * second)
        self.third = nn.Linear(second, shape.stacks * third)
        self.output = nn.Linear(third, shape.stacks * outputs)

    def forward(self, inputs: Tensor, phases: Tensor) -> Tensor:
        return self.upper(self._activate(self.first(inputs)), phases)[-1]

    def with_activity(self, inputs: Tensor, phases: Tensor) -> tuple[Tensor, Tensor]:
        """The outputs, and how much the first layer passes on, whatever the scale of its units."""
        units = self._activate(self.first(inputs))
        passed = self.first(inputs[::16]).relu().float().mean(0)
        weights = self.second.weight.norm(dim=0)
        activity = passed @ (weights.sqrt() if self.squared else weights)
        return self.upper(units, phases)[-1], activity

    def upper(self, units: Tensor, phases: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The sums of the second, the third and the output layer."""
        if self.shape.stacks == 1:
            return self.stack(0, units)
        order = phases.argsort()
        groups = torch.split(
            units.index_select(0, order), phases.bincount(minlength=PHASES).tolist()
        )
        layers = zip(*(self.stack(i, group) for i, group in enumerate(groups)), strict=True)
        back = order.argsort()
        second, third, output = (torch.cat(sums).index_select(0, back) for sums in layers)
        return second, third, output

    def stack(self, stack: int, units: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The same in one stack, whatever the phase."""
        weights, biases = self.parameters_of(stack)
        second = product(units, weights[0], biases[0]).float()
        positive = second.relu()
        third = linear(positive * positive if self.squared else positive, weights[1], biases[1])
        return second, third, linear(third.relu(), weights[2], biases[2])

    def parameters_of(self, stack: int) -> tuple[list[Tensor], list[Tensor]]:
        """The weights and the biases of a stack's three layers."""
        layers, stacks = (self.second, self.third, self.output), self.shape.stacks
        return (
            [layer.weight.chunk(stacks)[stack] for layer in layers],
            [layer.bias.chunk(stacks)[stack] for layer in layers],
        )

    @torch.no_grad()
    def renew_dead_units(self, inputs: Tensor, phases: Tensor) -> None:
        """A second-layer unit that never fires cannot learn. Draws it anew, with no effect yet."""
        stacks = self.shape.stacks
        units = self._activate(self.first(inputs)).float()
        for stack in range(stacks):
            seen = units[phases == stack] if stacks > 1 else units
            if len(seen) < _FEWEST_TO_TELL:
                continue
            (weight, following, _), (bias, _, _) = self.parameters_of(stack)
            sums = linear(seen, weight, bias)
            dead = _spread(sums.relu()) < _DEAD
            fresh = torch.randn_like(weight)
            fresh *= _spread(sums).median() / _spread(seen @ fresh.T)[:, None]
            weight[dead] = fresh[dead]
            bias[dead] = -(seen @ weight[dead].T).mean(0)
            following[:, dead] = 0

    def _activate(self, sums: Tensor) -> Tensor:
        units: Tensor = _SquaredRelu.apply(sums) if self.squared else sums.relu()  # type: ignore[no-untyped-call]
        return units


class Pruning(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = FirstLayer(_core.CHECKER_INPUTS, _core.PRUNING_WIDTH)
        self.output = nn.Linear(_core.PRUNING_WIDTH, 1)  # Only differences matter, so no bias does.

    def forward(self, inputs: Tensor) -> Tensor:
        units: Tensor = self.first(inputs).relu().float()
        return units @ self.output.weight[0]


class Networks(nn.Module):
    """All that one weights file holds. Format 1 has no luck network."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.buckets = nn.ModuleList(Perceptron(shape, CHANCES) for _ in range(shape.buckets))
        self.pruning = Pruning()
        has_luck = shape.inputs == SIDE_INPUTS
        self.luck = Perceptron(LUCK_SHAPE, ROLLS * LUCK_PARTS) if has_luck else None

    @property
    def evaluators(self) -> list[Perceptron]:
        """One for each bucket."""
        return cast(list[Perceptron], list(self.buckets))
