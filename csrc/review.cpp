// Reviews: the judging, the figures that Python's value objects give, and seasons.
#include "review/review.hpp"

#include <pybind11/stl.h>

#include "convert.hpp"
#include "eval/network/network.hpp"
#include "json.hpp"
#include "play/match.hpp"
#include "review/catalogue.hpp"
#include "review/columns.hpp"
#include "review/outline.hpp"
#include "review/review_json.hpp"
#include "review/reviewer.hpp"
#include "review/summary.hpp"

namespace nardy::python {
namespace {

using review::Catalogue;
using review::Identity;
using review::KeptReview;
using review::Review;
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

/// Of a Review that is to be settled, or of a Match, which may have an `earlier` one.
std::unique_ptr<Reviewer> reviewer_of(const py::object& record, const Review* earlier,
                                      const Json& options, SharedNetwork network) {
  const review::Method method =
      review::method_for(options_from_json(options), {.network = std::move(network)});
  if (py::isinstance<Review>(record)) {
    return std::make_unique<Reviewer>(record.cast<const Review&>(), method);
  }
  const auto& match = record.cast<const Match&>();
  return earlier != nullptr ? review::reviewer_after(*earlier, match, method)
                            : std::make_unique<Reviewer>(match, method);
}

void bind_reviewer(py::module_& module) {
  module.def("review_method", [](const Json& options) {
    const review::Method method = review::method_for(options_from_json(options), {});
    return py::make_tuple(method.depth, method.deep);
  });
  py::class_<Reviewer>(module, "Reviewer")
      .def(py::init(&reviewer_of))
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

/// A Review, or the turns of a Match.
Review record_of(const py::object& record) {
  return py::isinstance<Review>(record) ? record.cast<const Review&>()
                                        : review::turns_of(record.cast<const Match&>());
}

Json page_parts(const review::Page& page) {
  return Json::array({page.title, page.data.dump(), page.text});
}

void bind_forms(py::module_& module) {
  py::class_<Review>(module, "Review")
      .def(py::init(&review::review_from_json))
      .def("to_json", [](const Review& self) { return to_json(self); })
      .def("summary", &review::summary_text)
      .def("page", [](const Review& self) { return page_parts(review::page_of(self)); })
      .def("mistake_rows", [](const Review& self, const Json& file, bool cubes) {
        return review::mistake_rows(self, file.string(), cubes);
      });
  module.def("totals_text", [](const py::iterable& reviews) {
    review::PlayerTotals players;
    for (const py::handle each : reviews) {
      review::add_totals(players, each.cast<const Review&>());
    }
    return review::totals_text(players);
  });
  module.def("column_kinds", &review::column_kinds);
  module.def("record_columns", [](const py::object& record, int number, const Json& file) {
    return review::columns_of(record_of(record), py::isinstance<Review>(record), number, file);
  });
  module.def("decision_columns", [](const Json& decisions) {
    return review::columns_of(review::decisions_from_json(decisions, std::nullopt));
  });
}

Identity identity_of(const py::object& given, const Json& file) {
  const Review record = record_of(given);
  const auto folded = [&](int seat) {
    return from_python(to_python(record.players[seat]).attr("casefold")()).string();
  };
  return {record, {folded(0), folded(1)}, file.string()};
}

/// The names of files come and go as Json, which holds any string.
void bind_seasons(py::module_& module) {
  py::class_<Identity>(module, "Identity")
      .def(py::init(&identity_of))
      .def_static("parse", [](std::string_view text) { return Identity(Json::parse(text)); })
      .def("text", [](const Identity& self) { return self.to_json().dump(); })
      .def("is_same_match", &Identity::is_same_match)
      .def("has_same_plays", &Identity::has_same_plays)
      .def("covers", &Identity::covers)
      .def("lead_over", &Identity::lead_over);
  py::class_<KeptReview>(module, "KeptReview")
      .def_property_readonly("name", [](const KeptReview& self) { return Json(self.name); })
      .def_readonly("identity", &KeptReview::identity)
      .def_readonly("options", &KeptReview::options)
      .def("options_with", &KeptReview::options_with);
  py::class_<Catalogue>(module, "Catalogue")
      .def(py::init<std::string_view>())
      .def("text", &Catalogue::text)
      .def("names",
           [](const Catalogue& self) {
             return Json::array_of(self.reviews(),
                                   [](const KeptReview& kept) { return kept.name; });
           })
      .def("outdated", [](Catalogue& self,
                          const Json& stamps) { return Json::array_of(self.outdated(stamps)); })
      .def("enter",
           [](Catalogue& self, const Json& name, const Review& review, const Identity& identity,
              const Json& file, const Json& options, const Json& stamp) {
             self.enter(name.string(), review, identity, file.string(), options, stamp);
           })
      .def("best_of", &Catalogue::best_of, py::return_value_policy::copy)
      .def("lacking_cards", [](Catalogue& self) { return Json::array_of(self.lacking_cards()); })
      .def("index", [](Catalogue& self, std::size_t fewest) {
        const std::optional<review::Page> page = self.index(fewest);
        return page ? page_parts(*page) : Json();
      });
}

}  // namespace

void bind_review(py::module_& module) {
  bind_forms(module);
  bind_reviewer(module);
  bind_seasons(module);
  module.def("job_name", &review::job_name);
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
