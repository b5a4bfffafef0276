# cython: language_level=3
# The C API for Cython. nardy.h documents each name, and nardy.get_include() finds it.
#
# Call nardy_import() once at the top of a module.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset


cdef extern from "nardy_python.h":
    int nardy_import() except -1


cdef extern from "nardy_python.h" nogil:
    enum: NARDY_API_VERSION

    # Start of what tools/c_bindings.py writes.
    ctypedef int32_t nardy_status
    enum:
        NARDY_OK
        NARDY_INVALID_ARGUMENT
        NARDY_INVALID_POSITION
        NARDY_ILLEGAL_MOVE
        NARDY_INVALID_WEIGHTS
        NARDY_BUFFER_TOO_SMALL
        NARDY_STOPPED
        NARDY_OUT_OF_MEMORY
        NARDY_INTERNAL_ERROR
        NARDY_NOT_IMPORTED
    const char* nardy_version()
    int nardy_api_version()
    const char* nardy_last_error()
    enum:
        NARDY_LONG
        NARDY_BACKGAMMON
    enum:
        NARDY_BLOCK_AHEAD
        NARDY_BLOCK_HOME
        NARDY_BLOCK_NEVER
        NARDY_BLOCK_FREE
    enum:
        NARDY_SECOND_ON_DOUBLES
        NARDY_SECOND_WHEN_BLOCKED
        NARDY_SECOND_ON_ANY_DOUBLE

    ctypedef struct nardy_rules:
        uint32_t size
        int32_t game
        int32_t checkers
        int32_t block
        int32_t block_in_passing
        int32_t second_from_head

    ctypedef struct nardy_engine:
        pass
    nardy_status nardy_engine_new(const nardy_rules* rules, const char* weights, nardy_engine**
        engine)
    void nardy_engine_free(nardy_engine* engine)
    enum:
        NARDY_OFF
        NARDY_BAR
        NARDY_COLUMNS
        NARDY_MAX_STEPS
        NARDY_MAX_MOVES

    ctypedef struct nardy_board:
        uint8_t mine[NARDY_COLUMNS]
        uint8_t theirs[NARDY_COLUMNS]

    ctypedef struct nardy_step:
        uint8_t source
        uint8_t target

    ctypedef struct nardy_move:
        uint8_t count
        nardy_step steps[NARDY_MAX_STEPS]
    ctypedef int32_t nardy_reason
    enum:
        NARDY_REASON_LEGAL
        NARDY_REASON_NO_CHECKER
        NARDY_REASON_WRONG_DISTANCE
        NARDY_REASON_CLOSED_POINT
        NARDY_REASON_BAR_FIRST
        NARDY_REASON_HEAD
        NARDY_REASON_SIX_BLOCK
        NARDY_REASON_NOT_ALL_HOME
        NARDY_REASON_HIGHER_CHECKER
        NARDY_REASON_DICE_UNUSED
        NARDY_REASON_LARGER_DIE
        NARDY_REASON_GAME_OVER
    nardy_status nardy_start(const nardy_engine* engine, nardy_board* board)
    nardy_status nardy_validate(const nardy_engine* engine, const nardy_board* board)
    nardy_status nardy_outcome(const nardy_engine* engine, const nardy_board* board, int* points)
    nardy_status nardy_generate(const nardy_engine* engine, const nardy_board* board, int die1, int
        die2, nardy_move* moves, nardy_board* results, size_t capacity, size_t* count)
    nardy_status nardy_check(const nardy_engine* engine, const nardy_board* board, int die1, int
        die2, const nardy_move* move, nardy_reason* reason, nardy_board* result)
    enum:
        NARDY_OWNER_NOBODY
        NARDY_OWNER_MINE
        NARDY_OWNER_THEIRS

    ctypedef struct nardy_stakes:
        uint32_t size
        int32_t cube
        int32_t owner
        int32_t match_length
        int32_t my_score
        int32_t their_score
        int32_t crawford
        int32_t jacoby
        int32_t beavers
        int32_t cube_limit

    ctypedef struct nardy_evaluation:
        double win
        double win_gammon
        double win_backgammon
        double lose_gammon
        double lose_backgammon
        double equity
        double cubeless_equity
        double match_win

    ctypedef struct nardy_ranked_move:
        nardy_evaluation evaluation
        int32_t depth
        nardy_board result
        nardy_move move

    ctypedef struct nardy_cube_analysis:
        nardy_evaluation evaluation
        double no_double
        double double_take
        double double_pass
        int32_t available
        int32_t should_double
        int32_t should_take
        int32_t should_beaver
        int32_t too_good
    nardy_status nardy_evaluate(const nardy_engine* engine, const nardy_board* board, const
        nardy_stakes* stakes, int depth, nardy_evaluation* evaluation)
    nardy_status nardy_choose(const nardy_engine* engine, const nardy_board* board, int die1, int
        die2, const nardy_stakes* stakes, int depth, nardy_move* move, nardy_board* result)
    nardy_status nardy_analyse(const nardy_engine* engine, const nardy_board* board, int die1, int
        die2, const nardy_stakes* stakes, int depth, nardy_ranked_move* ranked, size_t capacity,
        size_t* count)
    nardy_status nardy_analyse_cube(const nardy_engine* engine, const nardy_board* board, const
        nardy_stakes* stakes, int depth, nardy_cube_analysis* analysis)
    enum:
        NARDY_POLICY_NETWORK
        NARDY_POLICY_GREEDY
        NARDY_POLICY_RANDOM
    enum:
        NARDY_LUCK_DEFAULT
        NARDY_LUCK_REMOVED
        NARDY_LUCK_KEPT
    ctypedef int (*nardy_progress)(void* context, int64_t trials_done) noexcept

    ctypedef struct nardy_rollout_options:
        uint32_t size
        int32_t policy
        int32_t depth
        int32_t luck
        int32_t truncate
        int32_t threads
        int64_t trials
        uint64_t seed
        double target_error
        nardy_progress progress
        void* context

    ctypedef struct nardy_rollout:
        nardy_evaluation evaluation
        double standard_error
        int64_t trials
    nardy_status nardy_roll_out(const nardy_engine* engine, const nardy_board* board, const
        nardy_stakes* stakes, const nardy_rollout_options* options, nardy_rollout* rollout)
    nardy_status nardy_engine_from_memory(const nardy_rules* rules, const void* weights, size_t
        size, nardy_engine** engine)
    nardy_status nardy_evaluate_batch(const nardy_engine* engine, const nardy_board* boards, size_t
        count, const nardy_stakes* stakes, int depth, int threads, nardy_evaluation* evaluations)
    enum:
        NARDY_MAX_NEXT_STEPS

    ctypedef struct nardy_move_in_progress:
        nardy_reason reason
        nardy_board board
        uint8_t dice_left[NARDY_MAX_STEPS]
        uint8_t count
        nardy_step next[NARDY_MAX_NEXT_STEPS]
    nardy_status nardy_play_steps(const nardy_engine* engine, const nardy_board* board, int die1,
        int die2, const nardy_move* played, nardy_move_in_progress* move)
    enum:
        NARDY_TASK_EVALUATE
        NARDY_TASK_ROLL_OUT
        NARDY_TASK_MOVES
        NARDY_TASK_CUBE
    enum:
        NARDY_EFFORT_QUICK
        NARDY_EFFORT_NORMAL
        NARDY_EFFORT_DEEP
    enum:
        NARDY_DEPTH_0
        NARDY_DEPTH_1
        NARDY_DEPTH_2
        NARDY_DEPTH_3
    enum:
        NARDY_FILTER_NORMAL
        NARDY_FILTER_WIDE
        NARDY_FILTER_NONE

    ctypedef struct nardy_request:
        uint32_t size
        int32_t task
        const nardy_board* board
        const nardy_stakes* stakes
        const nardy_rollout_options* rollout
        const nardy_move* included
        int32_t included_count
        int32_t die1
        int32_t die2
        int32_t effort
        int32_t depth
        int32_t filter
        int32_t contenders
        int32_t keep_beaten

    ctypedef struct nardy_result:
        pass
    ctypedef int32_t nardy_field
    enum:
        NARDY_FIELD_WIN
        NARDY_FIELD_WIN_GAMMON
        NARDY_FIELD_WIN_BACKGAMMON
        NARDY_FIELD_LOSE_GAMMON
        NARDY_FIELD_LOSE_BACKGAMMON
        NARDY_FIELD_EQUITY
        NARDY_FIELD_CUBELESS_EQUITY
        NARDY_FIELD_MATCH_WIN
        NARDY_FIELD_TRIALS
        NARDY_FIELD_STDERR
        NARDY_FIELD_DEPTH
        NARDY_FIELD_LOSS
        NARDY_FIELD_LOSS_STDERR
        NARDY_FIELD_NO_DOUBLE
        NARDY_FIELD_DOUBLE_TAKE
        NARDY_FIELD_DOUBLE_PASS
        NARDY_FIELD_NO_DOUBLE_STDERR
        NARDY_FIELD_DOUBLE_TAKE_STDERR
        NARDY_FIELD_AVAILABLE
        NARDY_FIELD_SHOULD_DOUBLE
        NARDY_FIELD_SHOULD_TAKE
        NARDY_FIELD_SHOULD_BEAVER
        NARDY_FIELD_TOO_GOOD
        NARDY_FIELD_UNCERTAINTY
        NARDY_FIELD_LOSS_UNCERTAINTY
        NARDY_FIELD_IN_DOUBT
    nardy_status nardy_run(const nardy_engine* engine, const nardy_request* request, nardy_result**
        result)
    size_t nardy_result_rows(const nardy_result* result)
    nardy_status nardy_result_get(const nardy_result* result, size_t row, nardy_field field, double*
        value)
    nardy_status nardy_result_move(const nardy_result* result, size_t row, nardy_move* move,
        nardy_board* board)
    void nardy_result_free(nardy_result* result)
    ctypedef int (*nardy_listener)(void* context, const char* line) noexcept
    const char* nardy_command(const char* request, nardy_listener listener, void* context)
    # End of what it writes.


# Cython leaves a struct's other fields unset, and a later release may add some. Start from these.

cdef inline nardy_rules nardy_default_rules() noexcept nogil:
    cdef nardy_rules rules
    memset(&rules, 0, sizeof(rules))
    rules.size = sizeof(rules)
    return rules


cdef inline nardy_stakes nardy_default_stakes() noexcept nogil:
    cdef nardy_stakes stakes
    memset(&stakes, 0, sizeof(stakes))
    stakes.size = sizeof(stakes)
    return stakes


cdef inline nardy_rollout_options nardy_default_rollout_options() noexcept nogil:
    cdef nardy_rollout_options options
    memset(&options, 0, sizeof(options))
    options.size = sizeof(options)
    return options


cdef inline nardy_request nardy_default_request() noexcept nogil:
    cdef nardy_request request
    memset(&request, 0, sizeof(request))
    request.size = sizeof(request)
    return request


cdef inline const nardy_engine* nardy_engine_of(engine) except NULL:
    """The engine within a nardy.capi.Engine, which must outlive its use. Needs the GIL."""
    from nardy.capi import Engine

    if not isinstance(engine, Engine):
        raise TypeError(f"a nardy.capi.Engine is needed, not a {type(engine).__name__}")
    return <const nardy_engine*> <size_t> engine.address


# Kept apart, since a function with any Python object in it takes the GIL on every call.
cdef inline int _nardy_raise_error(nardy_status status) except -1 with gil:
    from nardy.capi import error_of

    raise error_of(status, nardy_last_error().decode("utf-8", "replace"))


cdef inline int nardy_raise(nardy_status status) except -1 nogil:
    """Raises the exception that a status stands for. It takes the GIL only to do so."""
    return 0 if status == NARDY_OK else _nardy_raise_error(status)
