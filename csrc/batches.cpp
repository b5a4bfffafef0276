#include "bindings.hpp"

namespace nardy::python {

void bind_batches(py::module_& /*module*/) {}

}  // namespace nardy::python
