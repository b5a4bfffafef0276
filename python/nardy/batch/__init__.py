"""The engine on NumPy arrays, with no Python object for each position.

Boards are `uint8[N, 2, 26]`. Row 0 is the side on roll; column 0 is borne off, 1 to 24 are the
points and 25 is the bar. Any integer type and any strides will do. An array does not say which game
it belongs to, so it comes with its rules. A list of positions, or of their text, needs none.
Dice are `[N, 2]` or one roll for all, and `stakes` are one for all or one for each row.
"""

from typing import TYPE_CHECKING

from nardy._support.lazy import lazy_exports

if TYPE_CHECKING:
    from nardy.batch._analysis import (
        RankedMoves as RankedMoves,
        analyse as analyse,
        best_moves as best_moves,
        evaluate as evaluate,
    )
    from nardy.batch._encode import encode as encode
    from nardy.batch._features import features as features
    from nardy.batch._moves import legal_moves as legal_moves, outcomes as outcomes
    from nardy.batch._rollout import Rollouts as Rollouts, rollout as rollout
    from nardy.batch._self_play import Games as Games, self_play as self_play
else:
    _EXPORTS = {
        "_analysis": "RankedMoves analyse best_moves evaluate",
        "_encode": "encode",
        "_features": "features",
        "_moves": "legal_moves outcomes",
        "_rollout": "Rollouts rollout",
        "_self_play": "Games self_play",
    }
    __all__, __getattr__, __dir__ = lazy_exports(__name__, _EXPORTS)
