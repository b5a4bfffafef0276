// For the body of a long loop that runs once, as when a table is built.
#pragma once

// A browser compiles a function well only once it has been busy, and uses that code from its next
// call on. So such a body must stay a function of its own, or the whole loop runs in the slow code.
#ifdef __wasm__
#define NARDY_HOT_LOOP __attribute__((noinline))
#else
#define NARDY_HOT_LOOP
#endif
