"""The engine on NumPy arrays, with no Python object for each position.

Boards are `uint8[N, 2, 26]`. Row 0 is the side on roll; column 0 is borne off, 1 to 24 are the
points and 25 is the bar. Any integer type and any strides will do. An array does not say which game
it belongs to, so it comes with its rules. A list of positions, or of their text, needs none.
Dice are `[N, 2]` or one roll for all, and `stakes` are one for all or one for each row.
"""

from typing import TYPE_CHECKING

from nardy._support.lazy import lazy_exports
from nardy.batch._moves import legal_moves, outcomes

if TYPE_CHECKING:
    from nardy.batch._analysis import RankedMoves, analyse, best_moves, evaluate
    from nardy.batch._encode import encode
    from nardy.batch._features import features
    from nardy.batch._rollout import Rollouts, rollout
    from nardy.batch._self_play import Games, self_play
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "_analysis": ("RankedMoves", "analyse", "best_moves", "evaluate"),
            "_self_play": ("Games", "self_play"),
            "_encode": ("encode",),
            "_features": ("features",),
            "_rollout": ("Rollouts", "rollout"),
        },
    )

__all__ = [
    "Games",
    "RankedMoves",
    "Rollouts",
    "analyse",
    "best_moves",
    "encode",
    "evaluate",
    "features",
    "legal_moves",
    "outcomes",
    "rollout",
    "self_play",
]
