"""Boards as the inputs of a network."""

from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._analysis.rows import Boards, boards_and_rules
from nardy._rules.rules import Rules
from nardy._support.checks import choice
from nardy._support.threads import thread_count

Encoding = Literal["tesauro", "planes"]

_ENCODERS = (_core.batch_tesauro, _core.batch_planes)


def encode(
    boards: Boards,
    rules: Rules | None = None,
    *,
    encoding: Encoding = "tesauro",
    threads: int | None = None,
) -> NDArray[np.float32]:
    """The inputs of a network for each board. A finished game may be shown from either side.

    A point with `n` checkers has four units: `n >= 1`, `n >= 2`, `n >= 3` and `max(n - 3, 0) / 2`.
    The bar's unit is `n / 2`, and that of the checkers borne off is `n / rules.checkers`.

    Args:
        encoding: "tesauro" gives TD-Gammon's `float32[N, 198]`: for the side on roll and then its
            opponent, the units of its own points 1 to 24, the bar and off; then 1 and 0, for who
            is on roll. "planes" gives `float32[N, 12, 24]`: the same six kinds of unit for each
            side, as channels along points 1 to 24 of the side on roll.
    """
    encoder = _ENCODERS[choice("encoding", encoding, get_args(Encoding))]
    array, rules = boards_and_rules(boards, rules)
    return encoder(array, rules._native, thread_count(threads))
