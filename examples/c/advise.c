// Ranks the moves of an opening roll, and rolls out the best two.
//
//     cmake -S examples/c -B build/advise -DCMAKE_PREFIX_PATH=<where nardy is installed>
//     cmake --build build/advise
//     build/advise/advise backgammon 3 1 [weights file]
#include <nardy.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kShown = 3, kDepth = 1, kTrials = 72 };

static void must(nardy_status status) {
  if (status != NARDY_OK) {
    fprintf(stderr, "advise: %s\n", nardy_last_error());
    exit(2);
  }
}

static void print_move(const nardy_move* move) {
  for (int i = 0; i < move->count; ++i) {
    printf(" %d/%d", move->steps[i].source, move->steps[i].target);
  }
  printf("\n");
}

int main(int argc, char** argv) {
  if (argc < 4 || argc > 5 || (strcmp(argv[1], "long") && strcmp(argv[1], "backgammon"))) {
    fprintf(stderr, "usage: advise long|backgammon DIE DIE [WEIGHTS]\n");
    return 2;
  }
  const nardy_rules rules = {.size = sizeof rules,
                             .game = strcmp(argv[1], "long") == 0 ? NARDY_LONG : NARDY_BACKGAMMON};
  const int die1 = atoi(argv[2]);
  const int die2 = atoi(argv[3]);

  nardy_engine* engine;
  must(nardy_engine_new(&rules, argc == 5 ? argv[4] : NULL, &engine));
  nardy_board board;
  must(nardy_start(engine, &board));

  size_t count;
  must(nardy_generate(engine, &board, die1, die2, NULL, NULL, 0, &count));
  printf("nardy %s, legal moves: %zu\n", nardy_version(), count);

  nardy_ranked_move best[kShown];
  must(nardy_analyse(engine, &board, die1, die2, NULL, kDepth, best, kShown, &count));
  for (size_t i = 0; i < count; ++i) {
    printf("%+.6f", best[i].evaluation.equity);
    print_move(&best[i].move);
  }

  const nardy_rollout_options options = {.size = sizeof options, .trials = kTrials, .seed = 1};
  const nardy_request request = {.size = sizeof request,
                                 .task = NARDY_TASK_MOVES,
                                 .board = &board,
                                 .die1 = die1,
                                 .die2 = die2,
                                 .rollout = &options,
                                 .contenders = 2};
  nardy_result* result;
  must(nardy_run(engine, &request, &result));
  for (size_t row = 0; row < nardy_result_rows(result) && row < 2; ++row) {
    double equity;
    double error;
    nardy_move move;
    must(nardy_result_get(result, row, NARDY_FIELD_EQUITY, &equity));
    must(nardy_result_get(result, row, NARDY_FIELD_STDERR, &error));
    must(nardy_result_move(result, row, &move, NULL));
    printf("rolled out: %+.17g +- %.17g", equity, error);
    print_move(&move);
  }

  nardy_result_free(result);
  nardy_engine_free(engine);
  return 0;
}
