// How a rollout's trials are played, and when it stops.
#include <pybind11/stl.h>

#include "bindings.hpp"
#include "rollout/rollout.hpp"

namespace nardy::python {

void bind_rollouts(py::module_& module) {
  module.attr("BEHAVIOUR") = kBehaviour;
  module.attr("MOST_TRIALS") = kMostTrials;

  py::class_<Job>(module, "Job")
      .def(py::init([](const Rules& rules, const Player& player, std::optional<Player> opponent,
                       std::optional<Model> judge, bool sift, bool remove_luck, bool opening,
                       int truncate, std::uint64_t seed) {
             return Job{.rules = rules,
                        .player = player,
                        .opponent = std::move(opponent),
                        .judge = std::move(judge),
                        .breadth = sift ? Breadth::kNarrow : Breadth::kAll,
                        .remove_luck = remove_luck,
                        .opening = opening,
                        .truncate = truncate,
                        .seed = seed};
           }),
           py::arg("rules"), py::arg("player"), py::kw_only(), py::arg("opponent") = py::none(),
           py::arg("judge") = py::none(), py::arg("sift") = true, py::arg("remove_luck") = false,
           py::arg("opening") = false, py::arg("truncate") = 0, py::arg("seed") = 0);

  py::class_<StopRule>(module, "StopRule").def(py::init<std::int64_t, double, bool>());
}

}  // namespace nardy::python
