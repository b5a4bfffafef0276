"""A fast, exact engine for long nardy and backgammon."""

from typing import TYPE_CHECKING

from nardy._errors import (
    CheckpointError,
    IllegalMoveError,
    InvalidArgumentError,
    InvalidPositionError,
    NardyError,
    ParseError,
    WeightsError,
    WorkerError,
)
from nardy._forks import guard_forks
from nardy._lazy import lazy_exports
from nardy._move import Move
from nardy._position import Position
from nardy._rules import BACKGAMMON, LONG, Rules

if TYPE_CHECKING:
    from nardy import batch
    from nardy._analysis import RankedMove, analyse
    from nardy._cube import CubeAnalysis, analyse_cube, match_equity
    from nardy._duel import Duel, duel
    from nardy._evaluation import Evaluation, evaluate
    from nardy._include import get_include
    from nardy._network import Network
    from nardy._perft import perft
    from nardy._player import Player
    from nardy._records import CubeAction, Game, Match, Turn, read_match
    from nardy._review import Choice, Decision, GameReview, PlayerReview, Review, review
    from nardy._rollout import Rollout, rollout
    from nardy._situation import Situation
    from nardy._stakes import Stakes
    from nardy._version import __version__
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "_analysis": ("RankedMove", "analyse"),
            "_cube": ("CubeAnalysis", "analyse_cube", "match_equity"),
            "_duel": ("Duel", "duel"),
            "_evaluation": ("Evaluation", "evaluate"),
            "_include": ("get_include",),
            "_network": ("Network",),
            "_perft": ("perft",),
            "_player": ("Player",),
            "_records": ("CubeAction", "Game", "Match", "Turn", "read_match"),
            "_review": ("Choice", "Decision", "GameReview", "PlayerReview", "Review", "review"),
            "_rollout": ("Rollout", "rollout"),
            "_situation": ("Situation",),
            "_stakes": ("Stakes",),
            "_version": ("__version__",),
            "batch": ("batch",),
        },
    )

guard_forks()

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
    "NardyError",
    "Network",
    "ParseError",
    "Player",
    "PlayerReview",
    "Position",
    "RankedMove",
    "Review",
    "Rollout",
    "Rules",
    "Situation",
    "Stakes",
    "Turn",
    "WeightsError",
    "WorkerError",
    "__version__",
    "analyse",
    "analyse_cube",
    "batch",
    "duel",
    "evaluate",
    "get_include",
    "match_equity",
    "perft",
    "read_match",
    "review",
    "rollout",
]
