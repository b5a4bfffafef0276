// The parts of the test program, and how they fail.
#ifndef CHECK_H
#define CHECK_H

#include <nardy.h>

#ifdef __cplusplus
extern "C" {
#endif

void check(int holds, const char* text, const char* file, int line);

/// Whether the status is the one expected, and the message has these words.
int refused(nardy_status status, nardy_status expected, const char* words);

#define CHECK(condition) check(!!(condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == NARDY_OK)
#define REFUSED(call, status, words) CHECK(refused(call, status, words))
#define INVALID(call, words) REFUSED(call, NARDY_INVALID_ARGUMENT, words)

nardy_engine* engine_for(int game);
nardy_board start_of(const nardy_engine* engine);

/// FNV-1a, to be begun from 0.
uint64_t hash_in(uint64_t hash, const void* bytes, size_t count);

/// A hash of seeded rollouts of both games by every policy.
uint64_t signature(int threads);

void test_calls(void);
void test_refusals(void);
void test_threads(void);
void test_fork(void);

#ifdef __cplusplus
}
#endif

#endif  // CHECK_H
