// Reviews: the judging, and the figures that Python's value objects give.
#include "review/review.hpp"

#include <pybind11/stl.h>

#include "convert.hpp"
#include "eval/network/network.hpp"
#include "json.hpp"
#include "play/match.hpp"
#include "review/review_json.hpp"
#include "review/reviewer.hpp"
#include "review/summary.hpp"

namespace nardy::python {
namespace {

using review::Reviewer;
using SharedNetwork = std::shared_ptr<Network>;

/// Stops on Ctrl-C, and calls `progress((done, total))` unless it is None.
Execution reporting(const Reviewer& reviewer, int threads, py::handle progress) {
  return {.threads = threads, .heartbeat = [&reviewer, progress](std::size_t /*done*/) {
            const GilHeld gil;
            if (PyErr_CheckSignals() != 0) {
              throw py::error_already_set();
            }
            if (!progress.is_none()) {
              const auto [done, total] = reviewer.progress();
              call(progress, py::make_tuple(done, total));
            }
          }};
}

void bind_reviewer(py::module_& module) {
  module.def("review_method", [](const Json& options) {
    const review::Method method = review::method_for(options_from_json(options), {});
    return py::make_tuple(method.depth, method.short_rollouts, method.deep);
  });
  py::class_<Reviewer>(module, "Reviewer")
      .def(py::init(
          [](const Match& match, int depth, bool short_rollouts, bool deep, SharedNetwork network) {
            return std::make_unique<Reviewer>(
                match, review::Method{.depth = depth,
                                      .short_rollouts = short_rollouts,
                                      .deep = deep,
                                      .judgement = {.network = std::move(network)}});
          }))
      .def_static("settling",
                  [](const Json& searched, SharedNetwork network) {
                    return std::make_unique<Reviewer>(
                        review::review_from_json(searched),
                        review::Method{.deep = true, .judgement = {.network = std::move(network)}});
                  })
      .def_property_readonly("finished", &Reviewer::finished)
      .def_property_readonly("is_settling", &Reviewer::is_settling)
      .def("review", [](const Reviewer& self) { return to_json(self.review()); })
      .def("finish",
           [](Reviewer& self, int threads, const py::object& progress) {
             const Execution execution = reporting(self, threads, progress);
             const GilReleased released;
             while (!self.finished()) {
               self.advance(execution);
               execution.heartbeat(0);
             }
           })
      .def("game_key", &Reviewer::game_key)
      .def("next_game",
           [](const Reviewer& self) { return review::to_json(self.next_game().decisions); })
      .def("finish_game",
           [](Reviewer& self, int threads, const py::object& progress) {
             const GilReleased released;
             return review::to_json(self.finish_game(reporting(self, threads, progress)).decisions);
           })
      .def("restore_game", [](Reviewer& self, const Json& decisions) {
        self.restore_game(review::decisions_from_json(decisions, self.review().rules));
      });
}

/// For each seat, the totals of each phase.
Json totals_by_phase(const Json& data) {
  std::array<std::array<review::Totals, review::kPhaseNames.size()>, 2> totals{};
  const review::Review read = review::review_from_json(data);
  for (const review::GameReview& game : read.games) {
    for (const review::Decision& each : game.decisions) {
      const review::Phase phase = review::phase_of(each.position, each.turn);
      totals[each.player][static_cast<std::size_t>(phase)].add(each);
    }
  }
  return Json::array_of(totals, [](const auto& own) {
    return Json::array_of(own, [](const review::Totals& each) { return to_json(each); });
  });
}

std::string totals_table(const Json& players) {
  std::vector<std::pair<std::string, review::Totals>> rows;
  for (const auto& [name, sums] : players.members()) {
    rows.emplace_back(name, review::Totals{.plays = sums["plays"].integer(),
                                           .play_loss = sums["play_loss"].number(),
                                           .cube_decisions = sums["cube_decisions"].integer(),
                                           .cube_loss = sums["cube_loss"].number(),
                                           .errors = sums["errors"].integer(),
                                           .blunders = sums["blunders"].integer(),
                                           .luck = sums["luck"].number()});
  }
  return review::totals_text(rows);
}

}  // namespace

void bind_review(py::module_& module) {
  bind_reviewer(module);
  module.def("checked_review",
             [](const Json& data) { return to_json(review::review_from_json(data)); });
  module.def("review_summary", [](const Json& data, std::size_t mistakes) {
    return review::summary_text(review::review_from_json(data), mistakes);
  });
  module.def("totals_by_phase", &totals_by_phase);
  module.def("totals_text", &totals_table);
  module.def("shown_name",
             [](const Json& name, int seat) { return review::shown_name(name.string(), seat); });
  module.def("error_rate", &review::error_rate);
  module.def("grade", [](double rated_loss) -> Json {
    const std::optional<review::Grade> grade = review::grade_of(rated_loss);
    return grade ? review::kGradeNames[static_cast<std::size_t>(*grade)] : Json();
  });
  module.def("decision_phase", [](const Position& position, int turn) {
    return review::kPhaseNames[static_cast<std::size_t>(review::phase_of(position, turn))];
  });
}

}  // namespace nardy::python
