// The functions of nardy.h for a Python extension, taken from the nardy package without linking.
//
// Call nardy_import() once in each source file that includes this, with the GIL held. No other
// call needs the GIL.
#ifndef NARDY_PYTHON_H
#define NARDY_PYTHON_H

#include <Python.h>

#include "nardy.h"

#ifdef __cplusplus
extern "C" {
#endif

#define NARDY_CAPSULE "nardy._core._C_API"

// The capsule points to a nardy_table, to which later versions only append.
// clang-format off
// Start of what tools/c_bindings.py writes.
typedef struct nardy_table {
  size_t table_version;  ///< The NARDY_API_VERSION of the installed package.
  const char* (*version)(void);
  int (*api_version)(void);
  const char* (*last_error)(void);
  nardy_status (*engine_new)(const nardy_rules*, const char*, nardy_engine**);
  void (*engine_free)(nardy_engine*);
  nardy_status (*start)(const nardy_engine*, nardy_board*);
  nardy_status (*validate)(const nardy_engine*, const nardy_board*);
  nardy_status (*outcome)(const nardy_engine*, const nardy_board*, int*);
  nardy_status (*generate)(const nardy_engine*, const nardy_board*, int, int, nardy_move*,
      nardy_board*, size_t, size_t*);
  nardy_status (*check)(const nardy_engine*, const nardy_board*, int, int, const nardy_move*,
      nardy_reason*, nardy_board*);
  nardy_status (*evaluate)(const nardy_engine*, const nardy_board*, const nardy_stakes*, int,
      nardy_evaluation*);
  nardy_status (*choose)(const nardy_engine*, const nardy_board*, int, int, const nardy_stakes*,
      int, nardy_move*, nardy_board*);
  nardy_status (*analyse)(const nardy_engine*, const nardy_board*, int, int, const nardy_stakes*,
      int, nardy_ranked_move*, size_t, size_t*);
  nardy_status (*analyse_cube)(const nardy_engine*, const nardy_board*, const nardy_stakes*, int,
      nardy_cube_analysis*);
  nardy_status (*roll_out)(const nardy_engine*, const nardy_board*, const nardy_stakes*, const
      nardy_rollout_options*, nardy_rollout*);
  nardy_status (*engine_from_memory)(const nardy_rules*, const void*, size_t, nardy_engine**);
  nardy_status (*evaluate_batch)(const nardy_engine*, const nardy_board*, size_t, const
      nardy_stakes*, int, int, nardy_evaluation*);
  nardy_status (*play_steps)(const nardy_engine*, const nardy_board*, int, int, const nardy_move*,
      nardy_move_in_progress*);
  nardy_status (*run)(const nardy_engine*, const nardy_request*, nardy_result**);
  size_t (*result_rows)(const nardy_result*);
  nardy_status (*result_get)(const nardy_result*, size_t, nardy_field, double*);
  nardy_status (*result_move)(const nardy_result*, size_t, nardy_move*, nardy_board*);
  void (*result_free)(nardy_result*);
  const char* (*command)(const char*, nardy_listener, void*);
} nardy_table;

#ifdef NARDY_FILLING_TABLE
#define NARDY_FUNCTIONS \
  nardy_version, \
  nardy_api_version, \
  nardy_last_error, \
  nardy_engine_new, \
  nardy_engine_free, \
  nardy_start, \
  nardy_validate, \
  nardy_outcome, \
  nardy_generate, \
  nardy_check, \
  nardy_evaluate, \
  nardy_choose, \
  nardy_analyse, \
  nardy_analyse_cube, \
  nardy_roll_out, \
  nardy_engine_from_memory, \
  nardy_evaluate_batch, \
  nardy_play_steps, \
  nardy_run, \
  nardy_result_rows, \
  nardy_result_get, \
  nardy_result_move, \
  nardy_result_free, \
  nardy_command
#else
#define nardy_version() NARDY_CALL_OR("", version())
#define nardy_api_version() NARDY_CALL_OR(0, api_version())
#define nardy_last_error() NARDY_CALL_OR("nardy_import() has not been called", last_error())
#define nardy_engine_new(...) NARDY_CALL_OR(NARDY_UNIMPORTED, engine_new(__VA_ARGS__))
#define nardy_engine_free(...) NARDY_CALL_OR((void)0, engine_free(__VA_ARGS__))
#define nardy_start(...) NARDY_CALL_OR(NARDY_UNIMPORTED, start(__VA_ARGS__))
#define nardy_validate(...) NARDY_CALL_OR(NARDY_UNIMPORTED, validate(__VA_ARGS__))
#define nardy_outcome(...) NARDY_CALL_OR(NARDY_UNIMPORTED, outcome(__VA_ARGS__))
#define nardy_generate(...) NARDY_CALL_OR(NARDY_UNIMPORTED, generate(__VA_ARGS__))
#define nardy_check(...) NARDY_CALL_OR(NARDY_UNIMPORTED, check(__VA_ARGS__))
#define nardy_evaluate(...) NARDY_CALL_OR(NARDY_UNIMPORTED, evaluate(__VA_ARGS__))
#define nardy_choose(...) NARDY_CALL_OR(NARDY_UNIMPORTED, choose(__VA_ARGS__))
#define nardy_analyse(...) NARDY_CALL_OR(NARDY_UNIMPORTED, analyse(__VA_ARGS__))
#define nardy_analyse_cube(...) NARDY_CALL_OR(NARDY_UNIMPORTED, analyse_cube(__VA_ARGS__))
#define nardy_roll_out(...) NARDY_CALL_OR(NARDY_UNIMPORTED, roll_out(__VA_ARGS__))
#define nardy_engine_from_memory(...) NARDY_CALL_OR(NARDY_UNIMPORTED, engine_from_memory(__VA_ARGS__))
#define nardy_evaluate_batch(...) NARDY_CALL_OR(NARDY_UNIMPORTED, evaluate_batch(__VA_ARGS__))
#define nardy_play_steps(...) NARDY_CALL_OR(NARDY_UNIMPORTED, play_steps(__VA_ARGS__))
#define nardy_run(...) NARDY_CALL_OR(NARDY_UNIMPORTED, run(__VA_ARGS__))
#define nardy_result_rows(...) NARDY_CALL_OR((size_t)0, result_rows(__VA_ARGS__))
#define nardy_result_get(...) NARDY_CALL_OR(NARDY_UNIMPORTED, result_get(__VA_ARGS__))
#define nardy_result_move(...) NARDY_CALL_OR(NARDY_UNIMPORTED, result_move(__VA_ARGS__))
#define nardy_result_free(...) NARDY_CALL_OR((void)0, result_free(__VA_ARGS__))
#define nardy_command(...) NARDY_CALL_OR(NULL, command(__VA_ARGS__))
#endif
// End of what it writes.
// clang-format on

#ifndef NARDY_FILLING_TABLE

static const nardy_table* nardy_imported_table = NULL;

/// 0, or -1 with a Python exception set.
static inline int nardy_import(void) {
  const nardy_table* table = (const nardy_table*)PyCapsule_Import(NARDY_CAPSULE, 0);
  if (table == NULL) {
    return -1;
  }
  if (table->table_version < NARDY_API_VERSION) {
    PyErr_Format(PyExc_ImportError,
                 "this module needs version %d of nardy's C API, and nardy %s has %zu: upgrade it",
                 NARDY_API_VERSION, table->version(), table->table_version);
    return -1;
  }
  nardy_imported_table = table;
  return 0;
}

#define NARDY_CALL_OR(otherwise, call) \
  (nardy_imported_table != NULL ? nardy_imported_table->call : (otherwise))
#define NARDY_UNIMPORTED ((nardy_status)NARDY_NOT_IMPORTED)

#endif  // NARDY_FILLING_TABLE

#ifdef __cplusplus
}
#endif

#endif  // NARDY_PYTHON_H
