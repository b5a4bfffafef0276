"""Training states of format 1, which the first release wrote."""

from dataclasses import asdict
from typing import Any

from nardy._networks.tensor_file import Tensors
from nardy._train.layers import BOARD_INPUTS, Shape

_LAYERS = {
    "evaluator.0": "buckets.0.first",
    "evaluator.2": "buckets.0.second",
    "evaluator.4": "buckets.0.third",
    "evaluator.6": "buckets.0.output",
    "sifter.0": "pruning.first",
    "sifter.2": "pruning.output",
}


def snapshot_of_first_state(
    header: dict[str, Any], state: Tensors
) -> tuple[dict[str, Any], Tensors]:
    """The run goes on with its architecture and exact weights. Its optimiser starts anew."""
    snapshot = {name: state[name] for name in ("played", "experience")}
    for old, new in _LAYERS.items():
        is_first = new.endswith(".first")
        for part in ("weight", "bias"):
            linear = f"{new}.common" if is_first else new
            snapshot[f"averaged.{linear}.{part}"] = state[f"networks.{old}.{part}"]
        for part in ("centre", "scale") if is_first else ():
            snapshot[f"averaged.{new}.{part}"] = state[f"networks.{old}.{part}"]
    shape = Shape(BOARD_INPUTS, (header["plan"]["width"], 64, 32), stacks=1)
    return {**header, "shape": asdict(shape)}, snapshot
