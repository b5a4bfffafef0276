// The C API for other extensions: the capsule with its table of functions.
#define NARDY_FILLING_TABLE
#include "bindings.hpp"
#include "nardy_python.h"

#define NARDY_QUOTED(...) #__VA_ARGS__
#define NARDY_NAMES_OF(...) NARDY_QUOTED(__VA_ARGS__)

namespace nardy::python {

void bind_backend(py::module_& module) {
  // NOLINTNEXTLINE(modernize-use-designated-initializers)
  static constexpr nardy_table kTable{NARDY_API_VERSION, NARDY_FUNCTIONS};
  module.attr("_C_API") = py::capsule(&kTable, NARDY_CAPSULE);
  module.attr("_C_SLOTS") = NARDY_NAMES_OF(table_version, NARDY_FUNCTIONS);
}

}  // namespace nardy::python
