// The C API for other extensions: its table of functions, and engines made from Python's values.
#include <bit>
#include <cstdint>

#define NARDY_FILLING_TABLE
#include "bindings.hpp"
#include "capi/engine.hpp"
#include "eval/network/network.hpp"
#include "nardy_python.h"

namespace nardy::python {
namespace {

constexpr nardy_table kTable{.table_version = NARDY_API_VERSION,
                             .version = nardy_version,
                             .api_version = nardy_api_version,
                             .last_error = nardy_last_error,
                             .engine_new = nardy_engine_new,
                             .engine_free = nardy_engine_free,
                             .start = nardy_start,
                             .validate = nardy_validate,
                             .outcome = nardy_outcome,
                             .generate = nardy_generate,
                             .check = nardy_check,
                             .evaluate = nardy_evaluate,
                             .choose = nardy_choose,
                             .analyse = nardy_analyse,
                             .analyse_cube = nardy_analyse_cube,
                             .roll_out = nardy_roll_out};

}  // namespace

void bind_backend(py::module_& module) {
  module.attr("_C_API") = py::capsule(&kTable, NARDY_CAPSULE);

  py::class_<nardy_engine>(module, "Engine")
      .def(py::init<const Rules&, std::shared_ptr<Network>>())
      .def_property_readonly("address", [](const nardy_engine& engine) {
        return std::bit_cast<std::uintptr_t>(&engine);
      });
}

}  // namespace nardy::python
