// Every call, used rightly. tests/capi/test_c_api.py compares the numbers with Python's.
#include <math.h>
#include <string.h>

#include "check.h"

#define SAME(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)

static nardy_move moves[NARDY_MAX_MOVES];
static nardy_board results[NARDY_MAX_MOVES];

static void check_turn(const nardy_engine* engine, const nardy_board* board, int die1, int die2) {
  size_t count;
  OK(nardy_generate(engine, board, die1, die2, moves, results, NARDY_MAX_MOVES, &count));
  CHECK(count > 0);
  for (size_t i = 0; i < count; i += 1 + count / 8) {
    nardy_reason reason = -1;
    nardy_board result;
    OK(nardy_check(engine, board, die2, die1, &moves[i], &reason, &result));
    CHECK(reason == NARDY_REASON_LEGAL && SAME(result, results[i]));
    OK(nardy_validate(engine, &result));
  }
}

static void a_game_is_played_to_its_end(const nardy_engine* engine) {
  nardy_board board = start_of(engine);
  int points = 0;
  size_t count;
  for (int turn = 0; points == 0; ++turn) {
    const int die1 = 1 + turn % 6;
    const int die2 = 1 + turn * 3 % 7 % 6;
    check_turn(engine, &board, die1, die2);
    nardy_ranked_move best;
    OK(nardy_analyse(engine, &board, die1, die2, NULL, 0, &best, 1, &count));
    nardy_move move;
    OK(nardy_choose(engine, &board, die1, die2, NULL, 0, &move, &board));
    CHECK(count == 1 && SAME(move, best.move) && SAME(board, best.result));
    OK(nardy_outcome(engine, &board, &points));
  }
  nardy_evaluation end;
  OK(nardy_evaluate(engine, &board, NULL, 1, &end));
  CHECK(points < 0 && end.equity == points && isnan(end.match_win));
  OK(nardy_generate(engine, &board, 2, 1, moves, results, 0, &count));
  CHECK(count == 0);
  INVALID(nardy_choose(engine, &board, 2, 1, NULL, 0, NULL, NULL), "the game is over");
}

static void depth_1_is_the_mean_of_the_best_moves(const nardy_engine* engine) {
  const nardy_board start = start_of(engine);
  double sum = 0;
  for (int roll = 0; roll < 36; ++roll) {
    nardy_ranked_move best;
    size_t count;
    OK(nardy_analyse(engine, &start, 1 + roll / 6, 1 + roll % 6, NULL, 0, &best, 1, &count));
    sum += best.evaluation.equity;
  }
  nardy_evaluation deeper;
  OK(nardy_evaluate(engine, &start, NULL, 1, &deeper));
  CHECK(fabs(deeper.equity - sum / 36) < 1e-6);
}

/// A checker on the 6-point gets off with 27 throws of 36, and the opponent's cannot miss.
static void the_last_roll_is_valued_exactly(const nardy_engine* engine) {
  const nardy_board board = {.mine = {[NARDY_OFF] = 14, [6] = 1},
                             .theirs = {[NARDY_OFF] = 14, [1] = 1}};
  nardy_cube_analysis cube;
  OK(nardy_analyse_cube(engine, &board, NULL, 2, &cube));
  CHECK(cube.evaluation.win == 0.75 && cube.no_double == 0.5 && cube.double_take == 1);
  CHECK(cube.available && cube.should_double && !cube.too_good);

  const nardy_stakes last_game = {.size = sizeof last_game, .match_length = 1};
  nardy_rollout rollout;
  OK(nardy_roll_out(engine, &board, &last_game, NULL, &rollout));
  CHECK(rollout.trials == 1296 && fabs(rollout.evaluation.match_win - 0.75) < 1e-5);
}

static int stop_once_begun(void* calls, int64_t trials_done) {
  ++*(int*)calls;
  return trials_done > 0;
}

static void a_stopped_rollout_is_a_shorter_one(const nardy_engine* engine) {
  const nardy_board start = start_of(engine);
  int calls = 0;
  nardy_rollout_options options = {.size = sizeof options,
                                   .policy = NARDY_POLICY_RANDOM,
                                   .threads = 1,
                                   .trials = 1000000000,
                                   .progress = stop_once_begun,
                                   .context = &calls};
  nardy_rollout stopped;
  REFUSED(nardy_roll_out(engine, &start, NULL, &options, &stopped), NARDY_STOPPED, "callback");
  CHECK(calls > 0 && stopped.trials > 0 && stopped.trials < options.trials);

  options.trials = stopped.trials;
  options.threads = 4;
  options.progress = NULL;
  nardy_rollout whole;
  OK(nardy_roll_out(engine, &start, NULL, &options, &whole));
  CHECK(SAME(whole, stopped));
}

static void the_built_in_weights_are_the_files(const nardy_engine* engine, int game) {
  const nardy_rules rules = {.size = sizeof rules, .game = game};
  nardy_engine* loaded;
  OK(nardy_engine_new(
      &rules, game == NARDY_LONG ? WEIGHTS "long.safetensors" : WEIGHTS "backgammon.safetensors",
      &loaded));
  const nardy_board start = start_of(engine);
  nardy_evaluation ours, theirs;
  OK(nardy_evaluate(engine, &start, NULL, 0, &ours));
  OK(nardy_evaluate(loaded, &start, NULL, 0, &theirs));
  CHECK(SAME(ours, theirs));
  nardy_engine_free(loaded);
}

void test_calls(void) {
  CHECK(nardy_api_version() == NARDY_API_VERSION && strchr(nardy_version(), '.') != NULL);
  for (int game = NARDY_LONG; game <= NARDY_BACKGAMMON; ++game) {
    nardy_engine* const engine = engine_for(game);
    a_game_is_played_to_its_end(engine);
    depth_1_is_the_mean_of_the_best_moves(engine);
    the_last_roll_is_valued_exactly(engine);
    a_stopped_rollout_is_a_shorter_one(engine);
    the_built_in_weights_are_the_files(engine, game);
    nardy_engine_free(engine);
  }
}
