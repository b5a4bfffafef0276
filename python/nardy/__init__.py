"""A fast, exact engine for long nardy and backgammon."""

import os
from typing import TYPE_CHECKING

from nardy import _core
from nardy._support.lazy import lazy_exports

__version__ = _core.RELEASE

# Not by pathlib, which is slow to import.
_core.set_weights_folder(os.fsencode(os.path.dirname(__file__) + "/weights"))  # noqa: PTH120

if TYPE_CHECKING:
    from nardy import batch as batch
    from nardy._analysis.cube import (
        CubeAnalysis as CubeAnalysis,
        analyse_cube as analyse_cube,
        match_equity as match_equity,
    )
    from nardy._analysis.duel import Duel as Duel, duel as duel
    from nardy._analysis.evaluation import Evaluation as Evaluation, evaluate as evaluate
    from nardy._analysis.moves import (
        RankedMove as RankedMove,
        analyse as analyse,
        best_move as best_move,
    )
    from nardy._analysis.rollout import Rollout as Rollout, rollout as rollout
    from nardy._analysis.rolls import (
        Replies as Replies,
        RollRow as RollRow,
        compare_moves as compare_moves,
        roll_table as roll_table,
    )
    from nardy._board.move import Move as Move
    from nardy._board.move_in_progress import MoveInProgress as MoveInProgress
    from nardy._board.perft import perft as perft
    from nardy._board.position import Position as Position
    from nardy._board.situation import Situation as Situation
    from nardy._board.view import View as View
    from nardy._include import get_include as get_include
    from nardy._match_files.reading import read_match as read_match
    from nardy._networks.network import Network as Network
    from nardy._networks.player import Player as Player
    from nardy._protocols.command import command as command
    from nardy._records import CubeAction as CubeAction, Game as Game, Match as Match, Turn as Turn
    from nardy._review import (
        Choice as Choice,
        Decision as Decision,
        GameReview as GameReview,
        PlayerReview as PlayerReview,
        Review as Review,
        read_review as read_review,
        review as review,
    )
    from nardy._rules.rules import BACKGAMMON as BACKGAMMON, LONG as LONG, Rules as Rules
    from nardy._rules.stakes import Stakes as Stakes
    from nardy._support.errors import (
        CheckpointError as CheckpointError,
        IllegalMoveError as IllegalMoveError,
        InvalidArgumentError as InvalidArgumentError,
        InvalidPositionError as InvalidPositionError,
        NardyError as NardyError,
        NardyWarning as NardyWarning,
        ParseError as ParseError,
        PlayerError as PlayerError,
        WeightsError as WeightsError,
        WorkerError as WorkerError,
    )
    from nardy._tables import table as table
else:
    _EXPORTS = {
        "_analysis.cube": "CubeAnalysis analyse_cube match_equity",
        "_analysis.duel": "Duel duel",
        "_analysis.evaluation": "Evaluation evaluate",
        "_analysis.moves": "RankedMove analyse best_move",
        "_analysis.rollout": "Rollout rollout",
        "_analysis.rolls": "Replies RollRow compare_moves roll_table",
        "_board.move": "Move",
        "_board.move_in_progress": "MoveInProgress",
        "_board.perft": "perft",
        "_board.position": "Position",
        "_board.situation": "Situation",
        "_board.view": "View",
        "_include": "get_include",
        "_match_files.reading": "read_match",
        "_networks.network": "Network",
        "_networks.player": "Player",
        "_protocols.command": "command",
        "_records": "CubeAction Game Match Turn",
        "_review": "Choice Decision GameReview PlayerReview Review read_review review",
        "_rules.rules": "BACKGAMMON LONG Rules",
        "_rules.stakes": "Stakes",
        "_support.errors": "CheckpointError IllegalMoveError InvalidArgumentError "
        "InvalidPositionError NardyError NardyWarning ParseError PlayerError WeightsError "
        "WorkerError",
        "_tables": "table",
        "batch": "batch",
    }
    __all__, __getattr__, __dir__ = lazy_exports(__name__, _EXPORTS)
