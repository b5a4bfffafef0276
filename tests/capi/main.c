// Tests the C API with no Python: `capi_test [calls|refusals|threads|fork|signature]`.
//
// With no argument it runs all but `signature`, which prints its hash of seeded rollouts.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

// The same on any processor and from any compiler, as long as the weights and the behaviour are.
#define RECORDED_SIGNATURE UINT64_C(0x166D4A72C7C63616)

void check(int holds, const char* text, const char* file, int line) {
  if (!holds) {
    fprintf(stderr, "%s:%d: %s\n  last error: %s\n", file, line, text, nardy_last_error());
    abort();
  }
}

int refused(nardy_status status, nardy_status expected, const char* words) {
  return status == expected && strstr(nardy_last_error(), words) != NULL;
}

nardy_engine* engine_for(int game) {
  const nardy_rules rules = {.size = sizeof rules, .game = game};
  nardy_engine* engine;
  OK(nardy_engine_new(&rules, NULL, &engine));
  return engine;
}

nardy_board start_of(const nardy_engine* engine) {
  nardy_board board;
  OK(nardy_start(engine, &board));
  return board;
}

int main(int argc, char** argv) {
  if (argc == 2 && strcmp(argv[1], "signature") == 0) {
    const uint64_t alone = signature(1);
    CHECK(signature(3) == alone);
    printf("%016" PRIx64 "\n", alone);
    fflush(stdout);
    CHECK(alone == RECORDED_SIGNATURE);
    return 0;
  }
  static const struct {
    const char* name;
    void (*run)(void);
  } tests[] = {{"threads", test_threads},
               {"fork", test_fork},
               {"calls", test_calls},
               {"refusals", test_refusals}};
  int ran = 0;
  for (size_t i = 0; i < sizeof tests / sizeof *tests; ++i) {
    if (argc == 1 || strcmp(argv[1], tests[i].name) == 0) {
      tests[i].run();
      ++ran;
    }
  }
  if (ran == 0) {
    fprintf(stderr, "usage: capi_test [calls|refusals|threads|fork|signature]\n");
    return 2;
  }
  return 0;
}
