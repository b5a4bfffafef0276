// Options and their limits, the settings that they come to, and how trials are played.
#include <pybind11/stl.h>

#include "bindings.hpp"
#include "engine/options.hpp"

namespace nardy::python {
namespace {

template <typename Enum>
std::optional<Enum> member(std::optional<int> number) {
  return number ? std::optional(static_cast<Enum>(*number)) : std::nullopt;
}

py::dict settle(int task, std::optional<int> effort, int policy, std::optional<int> depth,
                std::optional<int> filter, std::optional<std::int64_t> trials,
                std::optional<double> target_error, std::optional<bool> variance_reduction,
                std::optional<int> truncate, std::optional<int> contenders,
                std::optional<bool> drop_beaten) {
  const Settings settings =
      settings_for(static_cast<Task>(task), {.effort = member<Effort>(effort),
                                             .policy = static_cast<Policy>(policy),
                                             .depth = depth,
                                             .filter = member<Filter>(filter),
                                             .trials = trials,
                                             .target_error = target_error,
                                             .variance_reduction = variance_reduction,
                                             .truncate = truncate,
                                             .contenders = contenders,
                                             .drop_beaten = drop_beaten});
  return py::dict(
      "large_network"_a = settings.large_network, "depth"_a = settings.depth,
      "filter"_a = static_cast<int>(settings.filter), "rolls_out"_a = settings.rolls_out,
      "variance_reduction"_a = settings.variance_reduction, "truncate"_a = settings.truncate,
      "contenders"_a = settings.contenders, "trials"_a = settings.stop.trials,
      "target_stderr"_a = settings.stop.target_error, "drop_beaten"_a = settings.stop.drop_beaten);
}

Settings settings_of(int policy, int depth, int filter, bool variance_reduction, int truncate,
                     int contenders, std::uint64_t seed, std::int64_t trials, double target_error,
                     bool drop_beaten) {
  return {.policy = static_cast<Policy>(policy),
          .depth = depth,
          .filter = static_cast<Filter>(filter),
          .variance_reduction = variance_reduction,
          .truncate = truncate,
          .contenders = contenders,
          .seed = seed,
          .stop = {.trials = trials, .target_error = target_error, .drop_beaten = drop_beaten}};
}

}  // namespace

void bind_rollouts(py::module_& module) {
  module.attr("BEHAVIOUR") = static_cast<int>(Behaviour::kLatest);
  module.attr("MAX_DEPTH") = kMaxDepth;
  module.attr("DEFAULT_TRIALS") = kDefaultTrials;
  module.attr("MOST_TRIALS") = kMostTrials;
  module.attr("LATEST_TRUNCATION") = kLatestTruncation;
  module.attr("MOST_CONTENDERS") = kMostContenders;
  module.attr("MOST_THREADS") = kMostThreads;

  module.def("settle", &settle);
  py::class_<Settings>(module, "Settings")
      .def(py::init(&settings_of))
      .def("needs_judge", &needs_judge);
  py::class_<Job>(module, "Job").def(py::init(&make_job));
}

}  // namespace nardy::python
