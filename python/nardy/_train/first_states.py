"""Training states of format 1, which the first release wrote."""

from typing import Any

from nardy._networks.tensor_file import Tensors
from nardy._train.layers import BOARD_INPUTS

_LAYERS = {
    "evaluator.0": "evaluator.first",
    "evaluator.2": "evaluator.second",
    "evaluator.4": "evaluator.third",
    "evaluator.6": "evaluator.output",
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
    shape = {"inputs": BOARD_INPUTS, "widths": (header["plan"]["width"], 64, 32), "stacks": 1}
    return {**header, "shape": shape}, snapshot
