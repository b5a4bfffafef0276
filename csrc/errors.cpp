// Turns the engine's exceptions into those of the nardy package.
#include <exception>
#include <utility>

#include "bindings.hpp"
#include "engine/weights/tensor_file.hpp"
#include "rules/error.hpp"

namespace nardy::python {
namespace {

void raise(const char* name, const std::exception& error) {
  // A message may quote bytes of a damaged file.
  const py::object message = py::bytes(error.what()).attr("decode")("utf-8", "replace");
  py::set_error(py::module_::import("nardy._support.errors").attr(name), message);
}

}  // namespace

void bind_errors(py::module_& /*module*/) {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const InvalidWeights& error) {
      raise("WeightsError", error);
    } catch (const InvalidPosition& error) {
      raise("InvalidPositionError", error);
    } catch (const InvalidArgument& error) {
      raise("InvalidArgumentError", error);
    }
  });
}

}  // namespace nardy::python
