"""The passage between the floating-point networks and the engine's 16-bit ones.

A unit's *scale* is the integer that stands for 1. A rectified unit means the same at any scale, so
long as the next layer's weights make up for it. So each unit gets the largest scale at which
nothing overflows, and the file need not say what it was.
"""

from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from nardy import _core
from nardy._networks.network import Network
from nardy._networks.tensor_file import Tensors
from nardy._rules.rules import MAX_CHECKERS, GameName, Rules
from nardy._train.layers import (
    BOARD_INPUTS,
    SIDE_INPUTS,
    FirstLayer,
    Networks,
    Perceptron,
    Pruning,
    Shape,
    SidesLayer,
)

_SHIFT = 1 << _core.FORMAT_2_SHIFT
_FORMAT_1_SHIFT = 1 << _core.FORMAT_1_SHIFT
_LOGIT = 1 << _core.LOGIT_BITS
_LARGEST = 32767
_LARGEST_BIAS = 1 << 29  # Only a dead unit's is larger, and its sum could then wrap.
_ROOM = 31000  # For a first layer's sums, before the weights are rounded.
_UPPER = ("second", "third", "output")
_HEADROOM = 2.5  # Over the large sums in a sample. Beyond it a unit saturates, and does not wrap.
_OUTLIERS = 3
_FEWEST_FOR_PEAKS = 100  # A stack whose phase is rarer in a sample is tried on all of it.
_PLAIN_SCALE = 1024.0  # Of every unit in format 1, and of an unsquared one that is read back.
_SQUARED_SCALE = 2048.0  # Of a sum that is to be squared, when it is read back.

# The narrow and the wide search: plays, and a margin in thousandths of a point.
_PRUNE_LIMITS = ((5, 70), (8, 140))


class Sample(NamedTuple):
    """Inputs from which to learn how large the sums get."""

    inputs: Tensor
    phases: Tensor


def shape_of(network: Network) -> Shape:
    described = network._header["architecture"]
    if isinstance(described, str):
        return Shape(BOARD_INPUTS, (network._tensors["first.bias"].size, 64, 32), 1)
    evaluator = described["evaluator"]
    bounds = tuple(evaluator.get("pip_bounds", ()))
    return Shape(SIDE_INPUTS, tuple(evaluator["widths"]), evaluator["stacks"], bounds)


def _prefixes(shape: Shape) -> list[str]:
    """How the names of each bucket's tensors begin."""
    if shape.buckets > 1:
        return [f"bucket{bucket}." for bucket in range(shape.buckets)]
    return ["evaluator." if shape.inputs == SIDE_INPUTS else ""]


def description(shape: Shape) -> dict[str, Any]:
    return {
        "inputs": shape.inputs,
        "activation": "squared",
        "widths": shape.widths,
        "stacks": shape.stacks,
    } | ({"pip_bounds": shape.pip_bounds} if shape.pip_bounds else {})


@torch.no_grad()
def to_network(
    networks: Networks,
    game: GameName,
    samples: list[Sample],
    training: object,
    *,
    knows_options: bool,
) -> Network:
    """There is a sample for each bucket."""
    if networks.luck is None:
        return Network._of(game, _format_1(networks), training)
    tensors = _pruning_tensors(networks.pruning, "pruning.", bounded=True)
    for evaluator, prefix, sample in zip(
        networks.evaluators, _prefixes(networks.shape), samples, strict=True
    ):
        tensors |= perceptron_tensors(evaluator, prefix, sample, game)
    whole = Sample(*map(torch.cat, zip(*samples, strict=True)))
    tensors |= perceptron_tensors(networks.luck, "luck.", whole, game)
    architecture = {
        "evaluator": description(networks.shape),
        "luck": description(networks.luck.shape),
    }
    tensors["pruning.limits"] = np.array(_PRUNE_LIMITS, np.int16)
    tensors["knows_options"] = np.array([knows_options], np.int16)
    return Network._of(game, tensors, training, architecture)


def _narrow(values: Tensor, dtype: str) -> NDArray[Any]:
    limits = np.iinfo(dtype)
    rounded = values.double().round().numpy().clip(limits.min, limits.max)
    return np.ascontiguousarray(rounded, dtype=dtype)


def _bounds(weight: Tensor, checkers: int, limits: Tensor) -> tuple[Tensor, Tensor]:
    """The least and the most that the inputs can add to each unit, as the engine reckons it."""
    planes, features = weight.tensor_split([weight.shape[1] - len(limits)], 1)
    low = checkers * planes.amin(1).clamp(max=0) + features.clamp(max=0) @ limits
    high = checkers * planes.amax(1).clamp(min=0) + features.clamp(min=0) @ limits
    return low, high


def _first_tensors(prefix: str, weight: Tensor, bias: Tensor, centre: Tensor) -> dict[str, Any]:
    """`bias` is for centred inputs. It takes up the mean error of the rounding."""
    weight = weight.round()
    return {
        f"{prefix}first.weight": _narrow(weight.T, "int16"),
        f"{prefix}first.bias": _narrow(bias - weight @ centre, "int16"),
    }


def _rounded_together(weight: Tensor, inputs: Tensor) -> Tensor:
    """Rounds the inputs' weights in turn, and lets those still to come make up for each error.

    The wide-ranging inputs, such as pips, go first, since the checker planes can stand in for them.
    It is the method of GPTQ (Frantar et al., 2022).
    """
    covariance = inputs.T.cov().double() + 0.03 * torch.eye(inputs.shape[1])
    order = covariance.diagonal().argsort(descending=True)
    spread = torch.linalg.cholesky(covariance[order][:, order].inverse(), upper=True).float()
    rows = weight.T[order]
    for i, row in enumerate(rows):
        error = (row - row.round()) / spread[i, i]
        rows[i + 1 :].addr_(spread[i, i + 1 :], error, alpha=-1)
    return rows.round()[order.argsort()].T


def _dense_tensors(name: str, weight: Tensor, bias: Tensor) -> dict[str, Any]:
    bias = bias.clamp(-_LARGEST_BIAS, _LARGEST_BIAS)
    return {f"{name}.weight": _narrow(weight.T, "int16"), f"{name}.bias": _narrow(bias, "int32")}


def _pruning_tensors(pruning: Pruning, prefix: str, *, bounded: bool) -> dict[str, Any]:
    first = pruning.first
    weight, bias = first.common.weight * first.scale, first.common.bias
    scale = torch.full_like(bias, _PLAIN_SCALE)
    if bounded:
        low, high = _bounds(weight, 2 * MAX_CHECKERS, torch.empty(0))
        offset = bias - weight @ first.centre
        scale = scale.minimum(_ROOM / torch.maximum((offset + low).abs(), (offset + high).abs()))
    tensors = _first_tensors(prefix, weight * scale[:, None], bias * scale, first.centre)
    output = pruning.output.weight * _LOGIT / scale
    return tensors | {f"{prefix}output.weight": _narrow(output.T, "int16")}


def _format_1(networks: Networks) -> dict[str, Any]:
    (evaluator,) = networks.evaluators
    first = evaluator.first
    weight = first.common.weight * first.scale
    tensors = _first_tensors(
        "", weight * _PLAIN_SCALE, first.common.bias * _PLAIN_SCALE, first.centre
    )
    for name in _UPPER:
        layer = getattr(evaluator, name)
        tensors |= _dense_tensors(name, layer.weight * _FORMAT_1_SHIFT, layer.bias * _LOGIT)
    return tensors | _pruning_tensors(networks.pruning, "sifter.", bounded=False)


def _peaks(sums: Tensor) -> Tensor:
    """The room that each unit needs. Squares grow fast, so the few wildest sums are left out."""
    floor = sums.new_ones((_OUTLIERS + 1, sums.shape[1]))
    return _HEADROOM * torch.cat([sums, floor]).float().topk(_OUTLIERS + 1, dim=0).values[-1]


def _sides_tensors(
    first: SidesLayer, prefix: str, inputs: Tensor, peaks: Tensor, limits: Tensor
) -> tuple[dict[str, Any], Tensor]:
    """The tensors, and the scale of the sums. Two units that share weights share a scale."""
    common, contrast = first.common.weight * first.scale, first.contrast.weight * first.scale
    weight = torch.cat([common + contrast, common - contrast])
    low, high = _bounds(weight, MAX_CHECKERS, limits)
    # A unit's bias is split between the sides' sums so as to leave both the same room.
    middle = (low + high) / 2 - weight @ first.centre
    shift = (first.common.bias + middle.view(2, -1).sum(0)).repeat(2) / 2
    reach = ((high - low) / 2 + shift.abs()).view(2, -1).amax(0)
    scale = torch.minimum(_ROOM / reach, _LARGEST / 2 / peaks.view(2, -1).amax(0)).repeat(2)
    rounded = _rounded_together(weight * scale[:, None], inputs.view(-1, len(first.centre)).float())
    return _first_tensors(prefix, rounded, (shift - middle) * scale, first.centre), scale


@torch.no_grad()
def perceptron_tensors(
    perceptron: Perceptron, prefix: str, sample: Sample, game: GameName
) -> dict[str, Any]:
    limits = torch.tensor(_core.feature_limits(Rules(game)._native), dtype=torch.float32)
    assert isinstance(perceptron.first, SidesLayer)
    first = perceptron.first(sample.inputs)
    units = first.relu().square()
    tensors, first_scale = _sides_tensors(
        perceptron.first, prefix, sample.inputs, _peaks(first), limits
    )

    stacks = perceptron.shape.stacks
    for stack in range(stacks):
        own = sample.phases == stack
        is_seen = stacks > 1 and own.sum() >= _FEWEST_FOR_PEAKS
        second, third, _ = perceptron.stack(stack, units[own] if is_seen else units)
        weights, biases = perceptron.parameters_of(stack)
        weights[0] = weights[0] / _squared(2 * first_scale)
        second_scale, third_scale = _upper_scales(weights, _peaks(second), _peaks(third))
        weights[1] = weights[1] / _squared(second_scale)
        weights[2] = weights[2] / third_scale
        scales = (_SHIFT * second_scale, _SHIFT * third_scale, torch.tensor([float(_LOGIT)]))
        for name, weight, bias, scale in zip(_UPPER, weights, biases, scales, strict=True):
            tensors |= _dense_tensors(
                f"{prefix}{stack}.{name}", weight * scale[:, None], bias * scale
            )
    return tensors


def _upper_scales(
    weights: list[Tensor], second_peaks: Tensor, third_peaks: Tensor
) -> tuple[Tensor, Tensor]:
    """The scales of the second and the third layer's sums.

    Too small a scale would make the next layer's weights overflow, which spoils every position.
    So where both cannot be had, a unit is left to saturate, which spoils only the rarest.
    """
    second, third, output = (weight.abs() for weight in weights)
    least_third = (output.amax(0) * _LOGIT / _LARGEST).clamp(min=1)
    least_square = (third * least_third[:, None]).amax(0) * _SHIFT / _LARGEST
    # Half of the room goes unused, which leaves the third layer's weights four times as fine.
    second_scale = (_LARGEST / 2 / second_peaks).maximum((least_square / _squared(1)).sqrt())
    second_scale = second_scale.minimum(_LARGEST / _SHIFT / second.amax(1))
    # The outputs' scale is fixed, so a far larger one here would coarsen their weights.
    third_scale = (_LARGEST / third_peaks).minimum(48 * least_third).maximum(least_third)
    most_third = _LARGEST / _SHIFT / (third / _squared(second_scale)).amax(1)
    return second_scale, third_scale.minimum(most_third)


def _squared(scale: Any) -> Any:
    """The scale of a unit that the engine has squared."""
    return scale * scale / (1 << 15)


@torch.no_grad()
def load_evaluators(networks: Networks, network: Network) -> None:
    """Weights without buckets go into every one. First layers must be calibrated before a load."""
    for evaluator, prefix in zip(networks.evaluators, cycle(_prefixes(shape_of(network)))):
        _load_perceptron(evaluator, network._tensors, prefix)


def has_luck(network: Network) -> bool:
    return "luck.first.bias" in network._tensors


@torch.no_grad()
def load_helpers(networks: Networks, network: Network) -> None:
    """The pruning network, and the luck network if both have one."""
    tensors = network._tensors
    prefix = "sifter." if "first.bias" in tensors else "pruning."
    _load_first(networks.pruning.first, tensors, prefix, _PLAIN_SCALE)
    output = _floats(tensors, f"{prefix}output.weight").T
    networks.pruning.output.weight.copy_(output * _PLAIN_SCALE / _LOGIT)
    if networks.luck is not None and has_luck(network):
        _load_perceptron(networks.luck, tensors, "luck.")


def _floats(tensors: Tensors, name: str) -> Tensor:
    return torch.tensor(tensors[name], dtype=torch.float32)


def _load_first(first: FirstLayer, tensors: Tensors, prefix: str, scale: float) -> None:
    weight = _floats(tensors, f"{prefix}first.weight").T / scale
    bias = _floats(tensors, f"{prefix}first.bias") / scale + weight @ first.centre
    if isinstance(first, SidesLayer):
        mine, theirs = weight.chunk(2)
        first.contrast.weight.copy_((mine - theirs) / 2 / first.scale)
        weight, bias = (mine + theirs) / 2, bias.view(2, -1).sum(0)
    first.common.weight.copy_(weight / first.scale)
    first.common.bias.copy_(bias)


def _load_perceptron(perceptron: Perceptron, tensors: Tensors, prefix: str) -> None:
    squared = perceptron.squared
    sum_scale = _SQUARED_SCALE if squared else _PLAIN_SCALE
    shift = _SHIFT if squared else _FORMAT_1_SHIFT
    _load_first(perceptron.first, tensors, prefix, sum_scale)
    stacks = [f"{prefix}{i}." for i in range(perceptron.shape.stacks)] if squared else [prefix]

    def load(name: str, input_scale: float, scale: float) -> None:
        layer: nn.Linear = getattr(perceptron, name)
        weight = torch.cat([_floats(tensors, f"{stack}{name}.weight").T for stack in stacks])
        layer.weight.copy_(weight * input_scale / scale)
        layer.bias.copy_(torch.cat([_floats(tensors, f"{s}{name}.bias") for s in stacks]) / scale)

    load("second", _squared(2 * sum_scale) if squared else sum_scale, sum_scale * shift)
    load("third", _squared(sum_scale) if squared else sum_scale, _PLAIN_SCALE * shift)
    load("output", _PLAIN_SCALE, _LOGIT)
    if squared:
        _restore_norms(perceptron)


def _restore_norms(perceptron: Perceptron) -> None:
    """Gives the upper units weights of the size that training leads to, and that its rate suits."""
    stacks = perceptron.shape.stacks
    second, third, output = perceptron.second, perceptron.third, perceptron.output
    for layer, following, norm, power in ((second, third, 2.0, 2), (third, output, 1.0, 1)):
        factor = norm / layer.weight.norm(dim=1).clamp(min=1e-3)
        layer.weight.mul_(factor[:, None])
        layer.bias.mul_(factor)
        by_stack = following.weight.view(stacks, -1, following.in_features)
        by_stack.div_(factor.view(stacks, 1, -1) ** power)
