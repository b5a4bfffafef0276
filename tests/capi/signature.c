#include "check.h"

uint64_t hash_in(uint64_t hash, const void* bytes, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    hash = (hash ^ ((const uint8_t*)bytes)[i]) * UINT64_C(0x100000001B3);
  }
  return hash;
}

uint64_t signature(int threads) {
  static const nardy_stakes match = {
      .size = sizeof match, .match_length = 7, .my_score = 2, .their_score = 3};
  static const struct {
    const nardy_stakes* stakes;
    nardy_rollout_options options;
  } jobs[] = {{NULL, {.policy = NARDY_POLICY_RANDOM, .trials = 1296}},
              {NULL, {.policy = NARDY_POLICY_GREEDY, .trials = 72}},
              {NULL, {.trials = 36, .luck = NARDY_LUCK_KEPT}},
              {NULL, {.trials = 3}},
              {&match, {.trials = 18, .luck = NARDY_LUCK_KEPT}},
              {NULL, {.trials = 3, .depth = 1, .truncate = 4}}};

  uint64_t hash = 0;
  for (int game = NARDY_LONG; game <= NARDY_BACKGAMMON; ++game) {
    nardy_engine* const engine = engine_for(game);
    const nardy_board start = start_of(engine);
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; ++i) {
      nardy_rollout_options options = jobs[i].options;
      options.size = sizeof options;
      options.threads = threads;
      options.seed = i + 1;
      nardy_rollout rollout;
      OK(nardy_roll_out(engine, &start, jobs[i].stakes, &options, &rollout));
      CHECK(rollout.trials == options.trials);
      if (jobs[i].stakes == NULL) {
        rollout.evaluation.match_win = 0;  // The bits of a NaN differ between processors.
      }
      hash = hash_in(hash, &rollout, sizeof rollout);
    }
    nardy_engine_free(engine);
  }
  return hash;
}
