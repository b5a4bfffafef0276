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

/// What the capsule points to. Later versions only append.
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
  nardy_status (*roll_out)(const nardy_engine*, const nardy_board*, const nardy_stakes*,
                           const nardy_rollout_options*, nardy_rollout*);
} nardy_table;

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
#define NARDY_CALL(call) NARDY_CALL_OR((nardy_status)NARDY_NOT_IMPORTED, call)

#define nardy_version() NARDY_CALL_OR("", version())
#define nardy_api_version() NARDY_CALL_OR(0, api_version())
#define nardy_last_error() NARDY_CALL_OR("nardy_import() has not been called", last_error())
#define nardy_engine_new(...) NARDY_CALL(engine_new(__VA_ARGS__))
#define nardy_engine_free(engine) NARDY_CALL_OR((void)0, engine_free(engine))
#define nardy_start(...) NARDY_CALL(start(__VA_ARGS__))
#define nardy_validate(...) NARDY_CALL(validate(__VA_ARGS__))
#define nardy_outcome(...) NARDY_CALL(outcome(__VA_ARGS__))
#define nardy_generate(...) NARDY_CALL(generate(__VA_ARGS__))
#define nardy_check(...) NARDY_CALL(check(__VA_ARGS__))
#define nardy_evaluate(...) NARDY_CALL(evaluate(__VA_ARGS__))
#define nardy_choose(...) NARDY_CALL(choose(__VA_ARGS__))
#define nardy_analyse(...) NARDY_CALL(analyse(__VA_ARGS__))
#define nardy_analyse_cube(...) NARDY_CALL(analyse_cube(__VA_ARGS__))
#define nardy_roll_out(...) NARDY_CALL(roll_out(__VA_ARGS__))

#endif  // NARDY_FILLING_TABLE

#ifdef __cplusplus
}
#endif

#endif  // NARDY_PYTHON_H
