"""The columns of each command's results."""

from nardy._analysis.evaluation import CHANCES
from nardy._support.columns import Kinds

_WORTH = f"{' '.join(CHANCES)} cubeless_equity match_win uncertainty"
_FLAGS = "available should_double should_take should_beaver too_good in_doubt"
_NAMES = {
    "evaluate": f"equity {_WORTH}",
    "rollout": f"trials equity stderr {_WORTH}",
    "analyse": f"dice rank move equity stderr loss loss_stderr depth trials {_WORTH} "
    "loss_uncertainty in_doubt",
    "cube": "no_double double_take double_pass no_double_stderr double_take_stderr "
    f"{_FLAGS} trials equity {_WORTH}",
}
_KINDS = {
    **dict.fromkeys(("label", "position", "stakes", "dice", "move"), str),
    **dict.fromkeys(("line", "rank", "depth", "trials"), int),
    **dict.fromkeys(_FLAGS.split(), bool),
}

FIRST_NAMES = ("line", "label", "position", "stakes")
ALL_NAMES = {*FIRST_NAMES, *" ".join(_NAMES.values()).split(), "warning", "job", "moves", "boards"}


def result_kinds(task: str, carried: Kinds) -> Kinds:
    own = {name: _KINDS.get(name, float) for name in (*FIRST_NAMES, *_NAMES[task].split())}
    return {**own, **carried, "warning": str, "job": str}
