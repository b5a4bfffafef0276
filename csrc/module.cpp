#include "bindings.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace nardy::python;
  module.doc() = "The engine behind nardy. Private: use the nardy package.";
  bind_errors(module);
  bind_rules(module);
  bind_positions(module);
  bind_batches(module);
}
