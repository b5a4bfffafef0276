"""Boards in the numbers that players speak of."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy._analysis.rows import Boards, Rows
from nardy._rules.rules import Rules


def features(boards: Boards, rules: Rules | None = None) -> dict[str, NDArray[Any]]:
    """An array for each name. Each of these is there as `my_`, of the side on roll, and `their_`:

        pips: The pip count.
        wall: The most closed points in a row ahead of the other side's last checker.
        trapped: The checkers behind the other side's wall, if that has two points or more.
        points: The closed points.
        blots: The checkers that stand alone in a game with hits.
        head, bar, home, off: The checkers on the 24 point, on the bar, at home and borne off.

    `contact` says whether a checker can still be blocked or hit. `phase` is as in a review, but a
    board alone is never in the "opening".
    """
    rows = Rows.of(boards, rules)
    names, at = rows.phases()
    return {"phase": np.array(names)[at], **rows.native.features()}
