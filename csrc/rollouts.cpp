// Rollouts: the job, its contests, and their sums.
#include <pybind11/stl.h>

#include "convert.hpp"
#include "rollout/rollout.hpp"

namespace nardy::python {
namespace {

using StartRow = std::tuple<std::string_view, bool, int>;

Contest make_contest(const Stakes& stakes, const std::vector<StartRow>& rows) {
  std::vector<Start> starts;
  starts.reserve(rows.size());
  for (const auto& [board, opponent_on_roll, cube] : rows) {
    starts.push_back({.board = board_of(board),
                      .opponent_on_roll = opponent_on_roll,
                      .cube = static_cast<FirstCube>(cube)});
  }
  return {stakes, std::move(starts)};
}

std::size_t checked_start(const Contest& contest, std::size_t start) {
  if (start >= contest.starts.size()) {
    throw py::index_error("no such start");
  }
  return start;
}

void bind_contest(py::module_& module) {
  py::class_<Contest>(module, "Contest")
      .def(py::init(&make_contest))
      .def("result",
           [](const Contest& contest, std::size_t start) {
             const Mean equity = contest.totals.equity(checked_start(contest, start));
             return std::tuple(contest.totals.trials(start), contest.totals.chances(start),
                               equity.value, equity.error);
           })
      .def("lead", [](const Contest& contest, std::size_t first, std::size_t second) {
        const Mean lead =
            contest.totals.lead(checked_start(contest, first), checked_start(contest, second));
        return std::pair(lead.value, lead.error);
      });
}

}  // namespace

void bind_rollouts(py::module_& module) {
  bind_contest(module);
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

  module.def("roll_out", [](const Job& job, Contest& contest, const StopRule& rule, int threads,
                            py::handle progress) {
    const py::gil_scoped_release released;
    roll_out(job, {&contest, 1}, rule, interruptible(threads, progress));
  });
}

}  // namespace nardy::python
