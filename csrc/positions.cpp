#include "bindings.hpp"

namespace nardy::python {

void bind_positions(py::module_& /*module*/) {}

}  // namespace nardy::python
