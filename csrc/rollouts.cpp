// The settings that options come to, and how trials are played under them.
#include <pybind11/stl.h>

#include "engine/jobs.hpp"
#include "json.hpp"

namespace nardy::python {

void bind_rollouts(py::module_& module) {
  module.attr("BEHAVIOUR") = static_cast<int>(Behaviour::kLatest);
  module.def("methods_of", [](int behaviour) {
    const Methods methods = methods_of(static_cast<Behaviour>(behaviour));
    return py::dict("reads_cube_limits"_a = methods.reads_cube_limits,
                    "former_network"_a = methods.former_network);
  });
  module.attr("MAX_DEPTH") = kMaxDepth;
  module.attr("MOST_TRIALS") = kMostTrials;
  module.attr("MOST_THREADS") = kMostThreads;

  py::class_<Settings>(module, "Settings")
      .def(py::init([](int task, const Json& options) {
        return settings_for(static_cast<Task>(task), options_from_json(options));
      }))
      .def("fields",
           [](const Settings& settings) {
             return Json::object({{"large_network", settings.large_network},
                                  {"depth", settings.depth},
                                  {"filter", static_cast<int>(settings.filter)},
                                  {"short_rollouts", settings.short_rollouts},
                                  {"rolls_out", settings.rolls_out},
                                  {"variance_reduction", settings.variance_reduction},
                                  {"truncate", settings.truncate},
                                  {"contenders", settings.contenders},
                                  {"seed", settings.seed},
                                  {"trials", settings.trials},
                                  {"target_stderr", settings.target_error},
                                  {"drop_beaten", settings.drop_beaten}});
           })
      .def("needs_judge", &needs_judge);
  py::class_<Job>(module, "Job").def(py::init(&make_job));
}

}  // namespace nardy::python
