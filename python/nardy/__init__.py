"""A fast, exact engine for long nardy and backgammon."""

from typing import TYPE_CHECKING

from nardy._board.move import Move
from nardy._board.move_in_progress import MoveInProgress
from nardy._board.position import Position
from nardy._core import RELEASE as __version__  # noqa: N811
from nardy._rules.rules import BACKGAMMON, LONG, Rules
from nardy._support.errors import (
    CheckpointError,
    IllegalMoveError,
    InvalidArgumentError,
    InvalidPositionError,
    NardyError,
    NardyWarning,
    ParseError,
    PlayerError,
    WeightsError,
    WorkerError,
)
from nardy._support.lazy import lazy_exports

if TYPE_CHECKING:
    from nardy import batch
    from nardy._analysis.cube import CubeAnalysis, analyse_cube, match_equity
    from nardy._analysis.duel import Duel, duel
    from nardy._analysis.evaluation import Evaluation, evaluate
    from nardy._analysis.moves import RankedMove, analyse, best_move
    from nardy._analysis.rollout import Rollout, rollout
    from nardy._analysis.rolls import Replies, RollRow, compare_moves, roll_table
    from nardy._board.perft import perft
    from nardy._board.situation import Situation
    from nardy._board.view import View
    from nardy._include import get_include
    from nardy._match_files.reading import read_match
    from nardy._networks.network import Network
    from nardy._networks.player import Player
    from nardy._protocols.command import command
    from nardy._records import CubeAction, Game, Match, Turn
    from nardy._review import (
        Choice,
        Decision,
        GameReview,
        PlayerReview,
        Review,
        read_review,
        review,
    )
    from nardy._rules.stakes import Stakes
    from nardy._tables import table
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "_analysis.moves": ("RankedMove", "analyse", "best_move"),
            "_analysis.rolls": ("Replies", "RollRow", "compare_moves", "roll_table"),
            "_analysis.cube": ("CubeAnalysis", "analyse_cube", "match_equity"),
            "_analysis.duel": ("Duel", "duel"),
            "_analysis.evaluation": ("Evaluation", "evaluate"),
            "_include": ("get_include",),
            "_networks.network": ("Network",),
            "_board.perft": ("perft",),
            "_networks.player": ("Player",),
            "_records": ("CubeAction", "Game", "Match", "Turn"),
            "_match_files.reading": ("read_match",),
            "_review": (
                "Choice",
                "Decision",
                "GameReview",
                "PlayerReview",
                "Review",
                "read_review",
                "review",
            ),
            "_analysis.rollout": ("Rollout", "rollout"),
            "_board.situation": ("Situation",),
            "_board.view": ("View",),
            "_rules.stakes": ("Stakes",),
            "_protocols.command": ("command",),
            "_tables": ("table",),
            "batch": ("batch",),
        },
    )

__all__ = [
    "BACKGAMMON",
    "LONG",
    "CheckpointError",
    "Choice",
    "CubeAction",
    "CubeAnalysis",
    "Decision",
    "Duel",
    "Evaluation",
    "Game",
    "GameReview",
    "IllegalMoveError",
    "InvalidArgumentError",
    "InvalidPositionError",
    "Match",
    "Move",
    "MoveInProgress",
    "NardyError",
    "NardyWarning",
    "Network",
    "ParseError",
    "Player",
    "PlayerError",
    "PlayerReview",
    "Position",
    "RankedMove",
    "Replies",
    "Review",
    "RollRow",
    "Rollout",
    "Rules",
    "Situation",
    "Stakes",
    "Turn",
    "View",
    "WeightsError",
    "WorkerError",
    "__version__",
    "analyse",
    "analyse_cube",
    "batch",
    "best_move",
    "command",
    "compare_moves",
    "duel",
    "evaluate",
    "get_include",
    "match_equity",
    "perft",
    "read_match",
    "read_review",
    "review",
    "roll_table",
    "rollout",
    "table",
]
