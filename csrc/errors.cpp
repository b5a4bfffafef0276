// Turns the engine's exceptions into those of the nardy package.
#include <exception>
#include <utility>

#include "json.hpp"
#include "support/error.hpp"

namespace nardy::python {

void raise_error(const Json& form) {
  const py::object made = py::module_::import("nardy._support.errors").attr("error_of")(form);
  py::set_error(py::type::of(made), made);
}

void bind_errors(py::module_& /*module*/) {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
      raise_error(to_json(error));
    }
  });
}

}  // namespace nardy::python
