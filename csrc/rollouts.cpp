// The settings that options come to.
#include "engine/job_spec.hpp"
#include "json.hpp"

namespace nardy::python {

void bind_rollouts(py::module_& module) {
  module.attr("BEHAVIOUR") = static_cast<int>(Behaviour::kLatest);
  module.attr("MAX_DEPTH") = kMaxDepth;
  module.attr("MOST_THREADS") = kMostThreads;
  module.attr("OPTIONS") = to_python(Json::array_of(kJobOptions));
  module.def("methods_of", [](int behaviour) {
    const Methods methods = methods_of(static_cast<Behaviour>(behaviour));
    return py::dict("reads_cube_limits"_a = methods.reads_cube_limits,
                    "former_network"_a = methods.former_network);
  });
  module.def("job_spec", [](const Json& options) { return JobSpec(options).to_json(); });
}

}  // namespace nardy::python
