# cython: language_level=3, boundscheck=False, wraparound=False
"""An engine of your own on nardy's moves: full-width expectimax, with a thread for each candidate.

    >>> import expectimax, nardy
    >>> expectimax.rank(nardy.Position.start(nardy.BACKGAMMON), (3, 1))[0]
"""

from cython.parallel cimport prange
from libc.math cimport INFINITY
from libc.stdlib cimport free, malloc

from nardy.capi cimport *

import numpy as np

import nardy
from nardy.capi import Engine

nardy_import()


cdef double judge(const nardy_engine* engine, const nardy_board* board) except? 9 nogil:
    """The equity of the side on roll. Put your own evaluation here."""
    cdef nardy_evaluation evaluation
    nardy_raise(nardy_evaluate(engine, board, NULL, 0, &evaluation))
    return evaluation.equity


cdef double search(const nardy_engine* engine, const nardy_board* board, int depth) except? 9 nogil:
    """The mean over the 36 throws of the best that the side on roll can do."""
    cdef int points, high, low
    cdef size_t count, i
    cdef double best, total = 0
    nardy_raise(nardy_outcome(engine, board, &points))
    if points != 0:
        return points
    if depth <= 0:
        return judge(engine, board)

    cdef nardy_board* results = <nardy_board*> malloc(NARDY_MAX_MOVES * sizeof(nardy_board))
    if results == NULL:
        raise MemoryError
    try:
        for high in range(1, 7):
            for low in range(1, high + 1):
                nardy_raise(
                    nardy_generate(engine, board, high, low, NULL, results, NARDY_MAX_MOVES, &count)
                )
                best = -INFINITY
                for i in range(count):
                    best = max(best, -search(engine, &results[i], depth - 1))
                total += best if high == low else 2 * best
    finally:
        free(results)
    return total / 36


def rank(
    position: nardy.Position, dice: tuple[int, int], int depth = 1
) -> list[tuple[float, nardy.Position]]:
    """The equity of each move for the side that makes it, and its result. The best comes first."""
    owner = Engine(position.rules)
    cdef const nardy_engine* engine = nardy_engine_of(owner)
    cdef const uint8_t[:, ::1] board = position.to_array()
    cdef uint8_t[:, :, ::1] results = np.empty((NARDY_MAX_MOVES, 2, NARDY_COLUMNS), np.uint8)
    cdef nardy_board* boards = <nardy_board*> &results[0, 0, 0]
    cdef size_t count
    nardy_raise(
        nardy_generate(
            engine, <const nardy_board*> &board[0, 0], dice[0], dice[1], NULL, boards,
            NARDY_MAX_MOVES, &count,
        )
    )

    cdef double[::1] equities = np.empty(count)
    cdef Py_ssize_t i
    for i in prange(<Py_ssize_t> count, nogil=True, schedule="dynamic"):
        equities[i] = -search(engine, &boards[i], depth)

    after = [nardy.Position.from_array(row, position.rules) for row in np.asarray(results[:count])]
    return sorted(zip(equities, after), key=lambda pair: pair[0], reverse=True)
