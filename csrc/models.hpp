// The models that Python's players name.
#pragma once

#include "bindings.hpp"
#include "eval/evaluator.hpp"

namespace nardy::python {

/// `judge` is a Network, the name of another policy, or a function from uint8[N, 2, 26] to a
/// C-contiguous float32[N, 5]. A `level` other than 0 adds its noise.
Model model_for(const py::object& judge, int behaviour, int level);

}  // namespace nardy::python
