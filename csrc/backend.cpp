// The C API for other extensions: the capsule with its table of functions.
#define NARDY_FILLING_TABLE
#include "bindings.hpp"
#include "nardy_python.h"

namespace nardy::python {

void bind_backend(py::module_& module) {
  // NOLINTNEXTLINE(modernize-use-designated-initializers)
  static constexpr nardy_table kTable{NARDY_API_VERSION, NARDY_FUNCTIONS};
  module.attr("_C_API") = py::capsule(&kTable, NARDY_CAPSULE);
}

}  // namespace nardy::python
