# cython: language_level=3, boundscheck=False, wraparound=False
"""The loops that bench/test_c_api.py times. Those that generate return the number of moves."""

from nardy.capi cimport *

nardy_import()

cdef extern from "engine_loop.hpp":
    size_t engine_loop(bint, bint, const uint8_t*, const uint8_t*, size_t, uint8_t*)

cdef nardy_board results[NARDY_MAX_MOVES]


def generate_in_engine(
    bint backgammon, bint validate, const uint8_t[:, :, ::1] boards, const uint8_t[:, ::1] dice
):
    return engine_loop(
        backgammon, validate, &boards[0, 0, 0], &dice[0, 0], len(boards), <uint8_t*> results
    )


def generate(owner, const uint8_t[:, :, ::1] boards, const uint8_t[:, ::1] dice):
    cdef const nardy_engine* engine = nardy_engine_of(owner)
    cdef size_t count, moves = 0
    cdef Py_ssize_t i
    with nogil:
        for i in range(boards.shape[0]):
            nardy_raise(
                nardy_generate(
                    engine, <const nardy_board*> &boards[i, 0, 0], dice[i, 0], dice[i, 1], NULL,
                    results, NARDY_MAX_MOVES, &count,
                )
            )
            moves += count
    return moves


def evaluate(owner, const uint8_t[:, :, ::1] boards):
    cdef const nardy_engine* engine = nardy_engine_of(owner)
    cdef nardy_evaluation evaluation
    cdef Py_ssize_t i
    with nogil:
        for i in range(boards.shape[0]):
            nardy_raise(
                nardy_evaluate(engine, <const nardy_board*> &boards[i, 0, 0], NULL, 0, &evaluation)
            )


def choose(owner, const uint8_t[:, :, ::1] boards, const uint8_t[:, ::1] dice):
    cdef const nardy_engine* engine = nardy_engine_of(owner)
    cdef Py_ssize_t i
    with nogil:
        for i in range(boards.shape[0]):
            nardy_raise(
                nardy_choose(
                    engine, <const nardy_board*> &boards[i, 0, 0], dice[i, 0], dice[i, 1], NULL, 0,
                    NULL, results,
                )
            )
