#include "bindings.hpp"

namespace nardy::python {

void bind_jobs(py::module_& /*module*/) {}

}  // namespace nardy::python
