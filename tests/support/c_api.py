"""The C API through its capsule, declared afresh. Compiled clients rely on this layout."""

import ctypes
from ctypes import POINTER, c_char_p, c_double, c_int, c_int32, c_int64, c_size_t, c_uint8, c_void_p
from functools import cache

import numpy as np

from nardy import Position, _core

OK, INVALID_ARGUMENT, INVALID_POSITION, ILLEGAL_MOVE, INVALID_WEIGHTS, BUFFER_TOO_SMALL = range(6)
MAX_MOVES = 3060


def struct(*groups):
    fields = [(name, kind) for kind, names in groups for name in names.split()]
    return type("Struct", (ctypes.Structure,), {"_fields_": fields})


Board = c_uint8 * 52
Move = struct((c_uint8, "count"), (c_uint8 * 2 * 4, "steps"))
Rules = struct((c_int32, "size game checkers block block_in_passing second_from_head"))
Stakes = struct(
    (
        c_int32,
        "size cube owner match_length my_score their_score crawford jacoby beavers cube_limit",
    )
)
Evaluation = struct(
    (c_double, "win win_gammon win_backgammon lose_gammon lose_backgammon"),
    (c_double, "equity cubeless_equity match_win"),
)
RankedMove = struct(
    (Evaluation, "evaluation"), (c_int32, "depth"), (Board, "result"), (Move, "move")
)
CubeAnalysis = struct(
    (Evaluation, "evaluation"),
    (c_double, "no_double double_take double_pass"),
    (c_int32, "available should_double should_take should_beaver too_good"),
)
Options = struct(
    (c_int32, "size policy depth luck truncate threads"),
    (c_int64, "trials"),
    (ctypes.c_uint64, "seed"),
    (c_double, "target_error"),
    (c_void_p, "progress context"),
)
Rollout = struct((Evaluation, "evaluation"), (c_double, "standard_error"), (c_int64, "trials"))
Request = struct(
    (c_int32, "size task"),
    (c_char_p, "board"),
    (POINTER(Stakes), "stakes"),
    (POINTER(Options), "rollout"),
    (POINTER(Move), "included"),
    (c_int32, "included_count die1 die2 effort depth filter contenders keep_beaten"),
)
MoveInProgress = struct(
    (c_int32, "reason"),
    (Board, "board"),
    (c_uint8 * 4, "dice_left"),
    (c_uint8, "count"),
    (c_uint8 * 2 * 30, "next"),
)


def call(*arguments):
    pointed = (kind if kind in (c_int, c_size_t) else POINTER(kind) for kind in arguments)
    return ctypes.CFUNCTYPE(c_int32, c_void_p, c_void_p, *pointed)


INT, SIZE = c_int * 1, c_size_t * 1
Table = struct(
    (c_size_t, "table_version"),
    (ctypes.CFUNCTYPE(c_char_p), "version"),
    (ctypes.CFUNCTYPE(c_int), "api_version"),
    (ctypes.CFUNCTYPE(c_char_p), "last_error"),
    (ctypes.CFUNCTYPE(c_int32, POINTER(Rules), c_char_p, POINTER(c_void_p)), "engine_new"),
    (ctypes.CFUNCTYPE(None, c_void_p), "engine_free"),
    (call(), "start validate"),
    (call(INT), "outcome"),
    (call(c_int, c_int, Move, Board, c_size_t, SIZE), "generate"),
    (call(c_int, c_int, Move, INT, Board), "check"),
    (call(Stakes, c_int, Evaluation), "evaluate"),
    (call(c_int, c_int, Stakes, c_int, Move, Board), "choose"),
    (call(c_int, c_int, Stakes, c_int, RankedMove, c_size_t, SIZE), "analyse"),
    (call(Stakes, c_int, CubeAnalysis), "analyse_cube"),
    (call(Stakes, Options, Rollout), "roll_out"),
    (ctypes.CFUNCTYPE(c_int32, c_void_p, c_char_p, c_size_t, c_void_p), "engine_from_memory"),
    (call(c_size_t, Stakes, c_int, c_int, Evaluation), "evaluate_batch"),
    (call(c_int, c_int, Move, MoveInProgress), "play_steps"),
    (call(c_void_p), "run"),
    (ctypes.CFUNCTYPE(c_size_t, c_void_p), "result_rows"),
    (ctypes.CFUNCTYPE(c_int32, c_void_p, c_size_t, c_int32, POINTER(c_double)), "result_get"),
    (ctypes.CFUNCTYPE(c_int32, c_void_p, c_size_t, POINTER(Move), POINTER(Board)), "result_move"),
    (ctypes.CFUNCTYPE(None, c_void_p), "result_free"),
)
_open = ctypes.PYFUNCTYPE(POINTER(Table), ctypes.py_object, c_char_p)
table = _open(("PyCapsule_GetPointer", ctypes.pythonapi))(_core._C_API, b"nardy._core._C_API")[0]


def last_error():
    return table.last_error().decode()


def must(status):
    assert status == OK, last_error()


def sized(kind, *values, **fields):
    return kind(ctypes.sizeof(kind), *values, **fields)


def rules_of(rules):
    return sized(
        Rules,
        ("long", "backgammon").index(rules.game),
        rules.checkers,
        ("ahead", "home", "never", "free").index(rules.block),
        rules.block_in_passing,
        ("doubles", "blocked", "any_double").index(rules.second_from_head),
    )


def stakes_of(stakes):
    if stakes is None:
        return None
    owner = (None, "mine", "theirs").index(stakes.owner)
    flags = stakes.crawford, stakes.jacoby, stakes.beavers
    return sized(
        Stakes,
        stakes.cube,
        owner,
        stakes.match_length,
        *stakes.score,
        *flags,
        stakes.cube_limit or 0,
    )


@cache
def engine_for(rules, weights=None):
    engine = c_void_p()
    must(table.engine_new(rules_of(rules), weights and bytes(weights), engine))
    return engine


def at(position, weights=None):
    """The first two arguments of most calls."""
    return engine_for(position.rules, weights), position.to_array().tobytes()


def position_of(board, rules):
    return Position.from_array(np.reshape(board, (2, 26)), rules)


def steps_of(move):
    return tuple(map(tuple, move.steps[: move.count]))


def move_of(steps):
    return Move(len(steps), tuple(map(tuple, steps)))


def evaluate(position, depth=0, stakes=None, weights=None):
    evaluation = Evaluation()
    must(table.evaluate(*at(position, weights), stakes_of(stakes), depth, evaluation))
    return evaluation


def choose(position, dice, depth=0, stakes=None):
    move, result = Move(), Board()
    must(table.choose(*at(position), *dice, stakes_of(stakes), depth, move, result))
    return steps_of(move), position_of(result, position.rules)


def roll_out(position, stakes=None, **options):
    rollout = Rollout()
    must(table.roll_out(*at(position), stakes_of(stakes), sized(Options, **options), rollout))
    return rollout
