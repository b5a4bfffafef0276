#include "bindings.hpp"

namespace nardy::python {

void bind_backend(py::module_& /*module*/) {}

}  // namespace nardy::python
