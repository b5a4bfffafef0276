// Whatever is wrong gets a status, and a message that names it.
#include <limits.h>
#include <math.h>
#include <string.h>

#include "check.h"

#define RULES(...) (&(nardy_rules){.size = sizeof(nardy_rules), __VA_ARGS__})
#define STAKES(...) (&(nardy_stakes){.size = sizeof(nardy_stakes), __VA_ARGS__})
#define OPTIONS(...) (&(nardy_rollout_options){.size = sizeof(nardy_rollout_options), __VA_ARGS__})

static const nardy_move kPass = {0};
static nardy_evaluation evaluation;
static nardy_ranked_move ranked;
static nardy_cube_analysis cube;
static nardy_rollout rollout;
static size_t count;

static void every_call_refuses(const nardy_engine* engine, const nardy_board* board,
                               nardy_status status, const char* words) {
  int points;
  REFUSED(nardy_validate(engine, board), status, words);
  REFUSED(nardy_outcome(engine, board, &points), status, words);
  REFUSED(nardy_generate(engine, board, 2, 1, NULL, NULL, 0, &count), status, words);
  REFUSED(nardy_check(engine, board, 2, 1, &kPass, NULL, NULL), status, words);
  REFUSED(nardy_evaluate(engine, board, NULL, 0, &evaluation), status, words);
  REFUSED(nardy_choose(engine, board, 2, 1, NULL, 0, NULL, NULL), status, words);
  REFUSED(nardy_analyse(engine, board, 2, 1, NULL, 0, &ranked, 1, &count), status, words);
  REFUSED(nardy_analyse_cube(engine, board, NULL, 0, &cube), status, words);
  REFUSED(nardy_roll_out(engine, board, NULL, NULL, &rollout), status, words);
}

static void nulls(const nardy_engine* engine, nardy_board* board) {
  every_call_refuses(NULL, board, NARDY_INVALID_ARGUMENT, "engine is NULL");
  every_call_refuses(engine, NULL, NARDY_INVALID_ARGUMENT, "board is NULL");
  INVALID(nardy_engine_new(NULL, NULL, NULL), "engine is NULL");
  INVALID(nardy_start(NULL, board), "engine is NULL");
  INVALID(nardy_start(engine, NULL), "board is NULL");
  INVALID(nardy_outcome(engine, board, NULL), "points is NULL");
  INVALID(nardy_generate(engine, board, 2, 1, NULL, NULL, 0, NULL), "count is NULL");
  INVALID(nardy_check(engine, board, 2, 1, NULL, NULL, NULL), "move is NULL");
  INVALID(nardy_evaluate(engine, board, NULL, 0, NULL), "evaluation is NULL");
  INVALID(nardy_analyse(engine, board, 2, 1, NULL, 0, NULL, 1, &count), "ranked is NULL");
  INVALID(nardy_analyse(engine, board, 2, 1, NULL, 0, &ranked, 1, NULL), "count is NULL");
  INVALID(nardy_analyse_cube(engine, board, NULL, 0, NULL), "analysis is NULL");
  INVALID(nardy_roll_out(engine, board, NULL, NULL, NULL), "rollout is NULL");
  nardy_engine_free(NULL);
}

static void boards(const nardy_engine* engine) {
  nardy_board board;
  memset(&board, 255, sizeof board);
  every_call_refuses(engine, &board, NARDY_INVALID_POSITION, "too many checkers");
  board = (nardy_board){.mine = {[24] = 15}, .theirs = {[24] = 14}};
  every_call_refuses(engine, &board, NARDY_INVALID_POSITION, "too few checkers");
  board = (nardy_board){.mine = {[24] = 15}, .theirs = {[12] = 15}};
  every_call_refuses(engine, &board, NARDY_INVALID_POSITION, "both sides stand on one point");
  board = (nardy_board){.mine = {[NARDY_BAR] = 15}, .theirs = {[24] = 15}};
  every_call_refuses(engine, &board, NARDY_INVALID_POSITION, "no bar");
}

static void dice_and_depths(const nardy_engine* engine, const nardy_board* board) {
  static const int wrong[] = {INT_MIN, -1, 7, 257, INT_MAX};
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; ++i) {
    const int bad = wrong[i];
    INVALID(nardy_generate(engine, board, bad, 1, NULL, NULL, 0, &count), "dice must be 1 to 6");
    INVALID(nardy_check(engine, board, 1, bad, &kPass, NULL, NULL), "dice");
    INVALID(nardy_choose(engine, board, 0, bad, NULL, 0, NULL, NULL), "dice");
    INVALID(nardy_analyse(engine, board, bad, bad, NULL, 0, &ranked, 1, &count), "dice");
    INVALID(nardy_evaluate(engine, board, NULL, bad, &evaluation), "from 0 to 3");
    INVALID(nardy_choose(engine, board, 2, 1, NULL, bad, NULL, NULL), "depth");
    INVALID(nardy_analyse(engine, board, 2, 1, NULL, bad, &ranked, 1, &count), "depth");
    INVALID(nardy_analyse_cube(engine, board, NULL, bad, &cube), "depth");
    INVALID(nardy_roll_out(engine, board, NULL, OPTIONS(.depth = bad), &rollout), "depth");
  }
}

static void rules_and_weights(void) {
  nardy_engine* engine;
  INVALID(nardy_engine_new(RULES(.game = 256), NULL, &engine), "rules.game");
  CHECK(engine == NULL);
  INVALID(nardy_engine_new(RULES(.checkers = 16), NULL, &engine), "checkers");
  INVALID(nardy_engine_new(RULES(.block = -1), NULL, &engine), "rules.block");
  INVALID(nardy_engine_new(RULES(.block_in_passing = 2), NULL, &engine), "rules.block_in_passing");
  INVALID(nardy_engine_new(RULES(.second_from_head = 3), NULL, &engine), "rules.second_from_head");
  INVALID(nardy_engine_new(RULES(.game = 1, .block = 1), NULL, &engine), "option of long nardy");
  INVALID(nardy_engine_new(&(nardy_rules){0}, NULL, &engine), "rules.size");
  REFUSED(nardy_engine_new(NULL, "", &engine), NARDY_INVALID_WEIGHTS, "no such file");
  REFUSED(nardy_engine_new(NULL, WEIGHTS "backgammon.safetensors", &engine), NARDY_INVALID_WEIGHTS,
          "trained for the game 'backgammon'");

  nardy_board board;
  OK(nardy_engine_new(RULES(.game = NARDY_BACKGAMMON, .checkers = 7), NULL, &engine));
  INVALID(nardy_start(engine, &board), "set up a position");
  nardy_engine_free(engine);
}

static void a_newer_callers_struct_is_read_unless_it_uses_a_new_field(void) {
  struct {
    nardy_rules known;
    int32_t added;
  } rules = {.known = {.size = sizeof rules}};
  nardy_engine* engine;
  OK(nardy_engine_new(&rules.known, NULL, &engine));
  nardy_engine_free(engine);
  rules.added = 1;
  INVALID(nardy_engine_new(&rules.known, NULL, &engine), "needs a newer nardy");
}

static void stakes(const nardy_engine* engine, const nardy_board* board) {
  const struct {
    const nardy_stakes* stakes;
    const char* words;
  } cases[] = {{&(nardy_stakes){0}, "stakes.size"},
               {STAKES(.cube = 3), "power of two"},
               {STAKES(.cube = INT_MIN), "from 1 to 32768"},
               {STAKES(.owner = 3), "stakes.owner"},
               {STAKES(.match_length = -1), "stakes.match_length"},
               {STAKES(.match_length = 5, .my_score = INT_MIN), "stakes.my_score"},
               {STAKES(.match_length = 5, .their_score = 5), "is over at 0-5"},
               {STAKES(.match_length = 999999999), "99 points from winning"},
               {STAKES(.match_length = 5, .jacoby = 1), "belong to money play"},
               {STAKES(.match_length = 5, .crawford = 1), "4 of 5 points"},
               {STAKES(.match_length = 1, .crawford = 1, .cube = 2), "not turned"},
               {STAKES(.crawford = 1), "no Crawford game"},
               {STAKES(.beavers = 2), "stakes.beavers"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
    INVALID(nardy_evaluate(engine, board, cases[i].stakes, 0, &evaluation), cases[i].words);
    INVALID(nardy_roll_out(engine, board, cases[i].stakes, NULL, &rollout), cases[i].words);
  }
}

static void rollout_options(const nardy_engine* engine, const nardy_board* board) {
  const struct {
    const nardy_rollout_options* options;
    const char* words;
  } cases[] = {{&(nardy_rollout_options){0}, "options.size"},
               {OPTIONS(.policy = 3), "options.policy"},
               {OPTIONS(.policy = NARDY_POLICY_RANDOM, .depth = 1), "does not look ahead"},
               {OPTIONS(.luck = -1), "options.luck"},
               {OPTIONS(.truncate = -1), "options.truncate"},
               {OPTIONS(.threads = INT_MAX), "options.threads"},
               {OPTIONS(.trials = INT64_MAX), "options.trials"},
               {OPTIONS(.target_error = NAN), "options.target_error"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
    INVALID(nardy_roll_out(engine, board, NULL, cases[i].options, &rollout), cases[i].words);
  }
  INVALID(nardy_roll_out(engine, board, STAKES(.cube = 1), OPTIONS(.policy = NARDY_POLICY_RANDOM),
                         &rollout),
          "cannot judge a cube");
}

static void moves(const nardy_engine* engine, const nardy_board* board) {
  nardy_board result = {.mine = {99}};
  REFUSED(nardy_generate(engine, board, 3, 3, NULL, &result, 1, &count), NARDY_BUFFER_TOO_SMALL,
          "room for 1");
  CHECK(count > 1 && result.mine[0] == 99);

  nardy_reason reason;
  const nardy_move two_from_the_head = {2, {{24, 22}, {24, 23}}};
  REFUSED(nardy_check(engine, board, 2, 1, &two_from_the_head, &reason, &result),
          NARDY_ILLEGAL_MOVE, "may leave the head");
  CHECK(reason == NARDY_REASON_HEAD && result.mine[0] == 99);
  INVALID(nardy_check(engine, board, 2, 1, &(nardy_move){.count = 5}, NULL, NULL), "move.count");
  INVALID(nardy_check(engine, board, 2, 1, &(nardy_move){1, {{26, 24}}}, NULL, NULL), "points are");
}

static void a_move_that_could_mean_two(void) {
  nardy_engine* const engine = engine_for(NARDY_BACKGAMMON);
  const nardy_board blots = {.mine = {[24] = 15}, .theirs = {[2] = 1, [3] = 1, [6] = 13}};
  INVALID(nardy_check(engine, &blots, 2, 1, &(nardy_move){1, {{24, 21}}}, NULL, NULL),
          "two routes");
  nardy_engine_free(engine);
}

void test_refusals(void) {
  nardy_engine* const engine = engine_for(NARDY_LONG);
  nardy_board start = start_of(engine);
  nulls(engine, &start);
  boards(engine);
  dice_and_depths(engine, &start);
  rules_and_weights();
  a_newer_callers_struct_is_read_unless_it_uses_a_new_field();
  stakes(engine, &start);
  rollout_options(engine, &start);
  moves(engine, &start);
  a_move_that_could_mean_two();
  nardy_engine_free(engine);
}
