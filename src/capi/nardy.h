// The C API of nardy: rules, search and rollouts for long nardy and backgammon. C99.
//
// - A call that fails says why through nardy_last_error(), and leaves its outputs alone unless
//   its comment says otherwise. A pointer may be NULL only where a comment allows it.
// - Every buffer is the caller's, and a result may overwrite the board that it came from.
// - Any call may be made from many threads at once, on one engine or several, and after fork().
// - A struct that begins with `size` may gain fields. Set `size` to its sizeof and zero the rest,
//   which gives the defaults: `nardy_rules rules = {.size = sizeof rules};`. Nothing else changes.
#ifndef NARDY_H
#define NARDY_H

#include <stddef.h>
#include <stdint.h>

#if !defined(NARDY_EXPORTING)
#define NARDY_API
#elif defined(_WIN32)
#define NARDY_API __declspec(dllexport)
#else
#define NARDY_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// Raised by each release that adds to this header.
#define NARDY_API_VERSION 3

// Errors and versions

typedef int32_t nardy_status;
enum {
  NARDY_OK = 0,
  NARDY_INVALID_ARGUMENT = 1,
  NARDY_INVALID_POSITION = 2,
  NARDY_ILLEGAL_MOVE = 3,
  NARDY_INVALID_WEIGHTS = 4,
  NARDY_BUFFER_TOO_SMALL = 5,
  NARDY_STOPPED = 6,
  NARDY_OUT_OF_MEMORY = 7,
  NARDY_INTERNAL_ERROR = 8,
  NARDY_NOT_IMPORTED = 9  ///< Only in a Python extension that has not called nardy_import().
};

/// The library's release, such as "0.2.0".
NARDY_API const char* nardy_version(void);

/// The library's NARDY_API_VERSION. It serves programs built for that version or an earlier one.
NARDY_API int nardy_api_version(void);

/// The cause of this thread's latest failure, in plain words. Good until its next failure.
NARDY_API const char* nardy_last_error(void);

// Engines

enum { NARDY_LONG = 0, NARDY_BACKGAMMON = 1 };
enum { NARDY_BLOCK_AHEAD = 0, NARDY_BLOCK_HOME = 1, NARDY_BLOCK_NEVER = 2, NARDY_BLOCK_FREE = 3 };
enum { NARDY_SECOND_ON_DOUBLES = 0, NARDY_SECOND_WHEN_BLOCKED = 1, NARDY_SECOND_ON_ANY_DOUBLE = 2 };

/// A game and its options, as in Python's Rules. The last three belong to long nardy.
typedef struct nardy_rules {
  uint32_t size;
  int32_t game;              ///< NARDY_LONG or NARDY_BACKGAMMON.
  int32_t checkers;          ///< 1 to 15, or 0 for 15.
  int32_t block;             ///< One of NARDY_BLOCK_*.
  int32_t block_in_passing;  ///< 0 or 1.
  int32_t second_from_head;  ///< One of NARDY_SECOND_*.
} nardy_rules;

/// A set of rules and a network, with the scratch space that makes repeated calls cheap.
typedef struct nardy_engine nardy_engine;

/// `rules` may be NULL for long nardy. `weights` is the UTF-8 path of a file that `nardy train`
/// wrote, "default" or "large" for that shipped network, or NULL to leave it to the effort. On
/// failure `*engine` is NULL.
NARDY_API nardy_status nardy_engine_new(const nardy_rules* rules, const char* weights,
                                        nardy_engine** engine);

/// No call on the engine may still be running. NULL is allowed.
NARDY_API void nardy_engine_free(nardy_engine* engine);

// Boards and moves

enum {
  NARDY_OFF = 0,
  NARDY_BAR = 25,
  NARDY_COLUMNS = 26,
  NARDY_MAX_STEPS = 4,
  NARDY_MAX_MOVES = 3060  ///< No roll has more.
};

/// The board array uint8[2][26]. Each side numbers its own track, and moves from 24 towards 1.
typedef struct nardy_board {
  uint8_t mine[NARDY_COLUMNS];  ///< The side on roll: borne off, points 1 to 24, the bar.
  uint8_t theirs[NARDY_COLUMNS];
} nardy_board;

typedef struct nardy_step {
  uint8_t source;
  uint8_t target;
} nardy_step;

/// The engine gives a step for each die played, in an order that is legal. A lost turn has none.
typedef struct nardy_move {
  uint8_t count;
  nardy_step steps[NARDY_MAX_STEPS];
} nardy_move;

/// The rule that a move breaks.
typedef int32_t nardy_reason;
enum {
  NARDY_REASON_LEGAL = 0,
  NARDY_REASON_NO_CHECKER = 1,
  NARDY_REASON_WRONG_DISTANCE = 2,
  NARDY_REASON_CLOSED_POINT = 3,
  NARDY_REASON_BAR_FIRST = 4,
  NARDY_REASON_HEAD = 5,
  NARDY_REASON_SIX_BLOCK = 6,
  NARDY_REASON_NOT_ALL_HOME = 7,
  NARDY_REASON_HIGHER_CHECKER = 8,
  NARDY_REASON_DICE_UNUSED = 9,
  NARDY_REASON_LARGER_DIE = 10,
  NARDY_REASON_GAME_OVER = 11
};

NARDY_API nardy_status nardy_start(const nardy_engine* engine, nardy_board* board);

/// NARDY_INVALID_POSITION for a board that the rules do not admit. Every other call checks too.
NARDY_API nardy_status nardy_validate(const nardy_engine* engine, const nardy_board* board);

/// 0 while the game runs, and then the points of the loser, who is on roll: -1, -2 or -3.
NARDY_API nardy_status nardy_outcome(const nardy_engine* engine, const nardy_board* board,
                                     int* points);

/// Each distinct result of a roll, with the opponent on roll, and the move that leads to it. A
/// lost turn is one move, and a finished game has none.
///
/// `moves` and `results` have room for `capacity`, and either or both may be NULL. `*count` is set
/// after NARDY_BUFFER_TOO_SMALL as well.
NARDY_API nardy_status nardy_generate(const nardy_engine* engine, const nardy_board* board,
                                      int die1, int die2, nardy_move* moves, nardy_board* results,
                                      size_t capacity, size_t* count);

/// Judges a move as it was written: its steps may come in any order, and one may span several dice.
///
/// `*reason` is set after NARDY_ILLEGAL_MOVE as well. `reason` and `result` may be NULL. A step
/// that could hit on either of two routes is NARDY_INVALID_ARGUMENT, since it names no one result.
NARDY_API nardy_status nardy_check(const nardy_engine* engine, const nardy_board* board, int die1,
                                   int die2, const nardy_move* move, nardy_reason* reason,
                                   nardy_board* result);

// Analysis. `depth` is 0 for the network alone, up to 3, and the work stays on the calling thread.
// `stakes` may be NULL for cubeless play with gammons counted.

enum { NARDY_OWNER_NOBODY = 0, NARDY_OWNER_MINE = 1, NARDY_OWNER_THEIRS = 2 };

/// The cube and the score, seen by the side on roll, as in Python's Stakes.
typedef struct nardy_stakes {
  uint32_t size;
  int32_t cube;          ///< A power of two, or 0 for 1.
  int32_t owner;         ///< One of NARDY_OWNER_*.
  int32_t match_length;  ///< 0 for money play.
  int32_t my_score;
  int32_t their_score;
  int32_t crawford;  ///< 0 or 1, like the two below.
  int32_t jacoby;
  int32_t beavers;
  int32_t cube_limit;  ///< The highest cube agreed, or 0 for none. 1 is play without the cube.
} nardy_stakes;

/// A win includes gammons, and a gammon includes backgammons.
typedef struct nardy_evaluation {
  double win;
  double win_gammon;
  double win_backgammon;
  double lose_gammon;
  double lose_backgammon;
  double equity;  ///< With stakes it is cubeful, and winning the current cube is 1.
  double cubeless_equity;
  double match_win;  ///< NaN outside a match.
} nardy_evaluation;

typedef struct nardy_ranked_move {
  nardy_evaluation evaluation;  ///< For the side that moves.
  int32_t depth;                ///< Less than was asked for if the move was filtered out.
  nardy_board result;
  nardy_move move;
} nardy_ranked_move;

/// The equities are the doubler's, and are all the same if it may not double.
typedef struct nardy_cube_analysis {
  nardy_evaluation evaluation;
  double no_double;
  double double_take;  ///< Or beaver, where that is allowed and better.
  double double_pass;
  int32_t available;  ///< 0 or 1, like those below.
  int32_t should_double;
  int32_t should_take;
  int32_t should_beaver;
  int32_t too_good;
} nardy_cube_analysis;

/// What a board is worth to the side on roll, before it doubles or rolls.
NARDY_API nardy_status nardy_evaluate(const nardy_engine* engine, const nardy_board* board,
                                      const nardy_stakes* stakes, int depth,
                                      nardy_evaluation* evaluation);

/// The best move and its result, either of which may be NULL. The game must not be over.
NARDY_API nardy_status nardy_choose(const nardy_engine* engine, const nardy_board* board, int die1,
                                    int die2, const nardy_stakes* stakes, int depth,
                                    nardy_move* move, nardy_board* result);

/// The best moves, best first, up to `capacity` of them. `*count` is how many were written.
NARDY_API nardy_status nardy_analyse(const nardy_engine* engine, const nardy_board* board, int die1,
                                     int die2, const nardy_stakes* stakes, int depth,
                                     nardy_ranked_move* ranked, size_t capacity, size_t* count);

/// Whether to double and whether to take. Here NULL stakes are money play with a centred cube.
NARDY_API nardy_status nardy_analyse_cube(const nardy_engine* engine, const nardy_board* board,
                                          const nardy_stakes* stakes, int depth,
                                          nardy_cube_analysis* analysis);

// Rollouts

enum { NARDY_POLICY_NETWORK = 0, NARDY_POLICY_GREEDY = 1, NARDY_POLICY_RANDOM = 2 };

/// Variance reduction subtracts the luck of each roll. By default only the network policy does.
enum { NARDY_LUCK_DEFAULT = 0, NARDY_LUCK_REMOVED = 1, NARDY_LUCK_KEPT = 2 };

/// Called about every 50 ms on the calling thread. Any answer but 0 stops the rollout.
typedef int (*nardy_progress)(void* context, int64_t trials_done);

typedef struct nardy_rollout_options {
  uint32_t size;
  int32_t policy;  ///< One of NARDY_POLICY_*.
  int32_t depth;
  int32_t luck;      ///< One of NARDY_LUCK_*.
  int32_t truncate;  ///< The turns after which a trial is evaluated instead, or 0 for never.
  int32_t threads;   ///< 0 for every core. The result does not depend on it.
  int64_t trials;    ///< 0 for 1,296, or for no limit if there is a target.
  uint64_t seed;
  double target_error;  ///< Stop once the standard error is this small, unless it is 0.
  nardy_progress progress;
  void* context;  ///< Passed to `progress`.
} nardy_rollout_options;

typedef struct nardy_rollout {
  nardy_evaluation evaluation;
  double standard_error;  ///< Of the equity.
  int64_t trials;
} nardy_rollout;

/// Plays a board out many times. `options` may be NULL for the defaults.
///
/// After NARDY_STOPPED, `*rollout` holds the trials that were played, and means nothing if none
/// were.
NARDY_API nardy_status nardy_roll_out(const nardy_engine* engine, const nardy_board* board,
                                      const nardy_stakes* stakes,
                                      const nardy_rollout_options* options, nardy_rollout* rollout);

// Version 2

/// As nardy_engine_new(), from the `size` bytes of a weights file. They are not needed afterwards.
NARDY_API nardy_status nardy_engine_from_memory(const nardy_rules* rules, const void* weights,
                                                size_t size, nardy_engine** engine);

/// nardy_evaluate() for `count` boards, on `threads` threads, or on every core for 0. After a
/// failure, some of the evaluations may have been written.
NARDY_API nardy_status nardy_evaluate_batch(const nardy_engine* engine, const nardy_board* boards,
                                            size_t count, const nardy_stakes* stakes, int depth,
                                            int threads, nardy_evaluation* evaluations);

enum { NARDY_MAX_NEXT_STEPS = 30 };

typedef struct nardy_move_in_progress {
  nardy_reason reason;                    ///< Why a step was refused.
  nardy_board board;                      ///< After the steps so far, with the mover still on roll.
  uint8_t dice_left[NARDY_MAX_STEPS];     ///< The higher first, and then zeros.
  uint8_t count;                          ///< Of `next`. 0 once the move is complete.
  nardy_step next[NARDY_MAX_NEXT_STEPS];  ///< Exactly the steps that lead to a legal move.
} nardy_move_in_progress;

/// Plays the first steps of a move, each of one die, in their order. `played` may be NULL for none.
/// After NARDY_ILLEGAL_MOVE, `*move` is as it stood before the step that was refused.
NARDY_API nardy_status nardy_play_steps(const nardy_engine* engine, const nardy_board* board,
                                        int die1, int die2, const nardy_move* played,
                                        nardy_move_in_progress* move);

// Requests, which do all that Python's evaluate, rollout, analyse and analyse_cube do.

enum {
  NARDY_TASK_EVALUATE = 0,
  NARDY_TASK_ROLL_OUT = 1,
  NARDY_TASK_MOVES = 2,
  NARDY_TASK_CUBE = 3
};
enum { NARDY_EFFORT_QUICK = 1, NARDY_EFFORT_NORMAL = 2, NARDY_EFFORT_DEEP = 3 };
enum { NARDY_DEPTH_0 = 1, NARDY_DEPTH_1 = 2, NARDY_DEPTH_2 = 3, NARDY_DEPTH_3 = 4 };
enum { NARDY_FILTER_NORMAL = 1, NARDY_FILTER_WIDE = 2, NARDY_FILTER_NONE = 3 };

typedef struct nardy_request {
  uint32_t size;
  int32_t task;  ///< One of NARDY_TASK_*.
  const nardy_board* board;
  const nardy_stakes* stakes;  ///< May be NULL, as in the calls above.
  const nardy_rollout_options*
      rollout;                 ///< Roll out so, or NULL to leave it to the task and effort.
  const nardy_move* included;  ///< Moves that are judged in full, however bad they look.
  int32_t included_count;
  int32_t die1;  ///< Of NARDY_TASK_MOVES.
  int32_t die2;
  int32_t effort;       ///< One of NARDY_EFFORT_*, or 0.
  int32_t depth;        ///< Of a search: one of NARDY_DEPTH_*, or 0.
  int32_t filter;       ///< One of NARDY_FILTER_*, or 0.
  int32_t contenders;   ///< How many moves to roll out, or 0 for those that are close.
  int32_t keep_beaten;  ///< 1 goes on rolling out a move that is clearly beaten.
} nardy_request;

/// Rows of fields: a row for each legal move, best first, or else one row.
typedef struct nardy_result nardy_result;

/// Named as in Python's results.
typedef int32_t nardy_field;
enum {
  NARDY_FIELD_WIN = 0,
  NARDY_FIELD_WIN_GAMMON = 1,
  NARDY_FIELD_WIN_BACKGAMMON = 2,
  NARDY_FIELD_LOSE_GAMMON = 3,
  NARDY_FIELD_LOSE_BACKGAMMON = 4,
  NARDY_FIELD_EQUITY = 5,
  NARDY_FIELD_CUBELESS_EQUITY = 6,
  NARDY_FIELD_MATCH_WIN = 7,
  NARDY_FIELD_TRIALS = 8,
  NARDY_FIELD_STDERR = 9,
  NARDY_FIELD_DEPTH = 10,
  NARDY_FIELD_LOSS = 11,
  NARDY_FIELD_LOSS_STDERR = 12,
  NARDY_FIELD_NO_DOUBLE = 13,
  NARDY_FIELD_DOUBLE_TAKE = 14,
  NARDY_FIELD_DOUBLE_PASS = 15,
  NARDY_FIELD_NO_DOUBLE_STDERR = 16,
  NARDY_FIELD_DOUBLE_TAKE_STDERR = 17,
  NARDY_FIELD_AVAILABLE = 18,
  NARDY_FIELD_SHOULD_DOUBLE = 19,
  NARDY_FIELD_SHOULD_TAKE = 20,
  NARDY_FIELD_SHOULD_BEAVER = 21,
  NARDY_FIELD_TOO_GOOD = 22,
  NARDY_FIELD_UNCERTAINTY = 23,
  NARDY_FIELD_LOSS_UNCERTAINTY = 24,
  NARDY_FIELD_IN_DOUBT = 25
};

/// On failure `*result` is NULL. After NARDY_STOPPED it holds the trials that were played.
NARDY_API nardy_status nardy_run(const nardy_engine* engine, const nardy_request* request,
                                 nardy_result** result);

NARDY_API size_t nardy_result_rows(const nardy_result* result);

/// A field that the row does not have is NaN, and a yes or no is 1 or 0.
NARDY_API nardy_status nardy_result_get(const nardy_result* result, size_t row, nardy_field field,
                                        double* value);

/// A row's move and the board that it leads to, either of which may be NULL.
NARDY_API nardy_status nardy_result_move(const nardy_result* result, size_t row, nardy_move* move,
                                         nardy_board* board);

/// NULL is allowed.
NARDY_API void nardy_result_free(nardy_result* result);

// Version 3

/// Called on the calling thread with each line of progress or partial results that the request
/// asked for, and with "" about every 50 ms. Any answer but 0 stops the work.
typedef int (*nardy_listener)(void* context, const char* line);

/// Any command of docs/protocols.md, from notation to whole matches and their reviews. The request
/// and the reply are JSON in UTF-8, and whatever goes wrong is an `error` in the reply.
///
/// The reply is good until this thread's next nardy_command(). `listener` may be NULL.
NARDY_API const char* nardy_command(const char* request, nardy_listener listener, void* context);

#ifdef __cplusplus
}
#endif

#endif  // NARDY_H
