// The rules of a game.
#include "rules/rules.hpp"

#include "json.hpp"
#include "rules/facts.hpp"
#include "rules/game.hpp"
#include "rules/json_forms.hpp"
#include "rules/position.hpp"
#include "support/parallel.hpp"

namespace nardy::python {

void bind_rules(py::module_& module) {
  module.def("usable_cores", usable_cores);
  py::class_<Rules>(module, "Rules")
      .def(py::init(&rules_from_json))
      .def("to_json", [](const Rules& rules) { return to_json(rules); })
      .def("__eq__", [](const Rules& rules, const Rules& other) { return rules == other; })
      .def("__hash__", [](const Rules& rules) { return rules.checkers; })
      .def("facing", [](const Rules& rules, Point point) { return facing(rules.variant, point); })
      .def_property_readonly("facts", [](const Rules& rules) {
        const GameFacts& facts = facts_of(rules.variant);
        return with_game(rules, [&]<Game G>(const G&) {
          return py::dict("title"_a = facts.title, "gammon"_a = facts.gammon,
                          "opens_with_both_dice"_a = facts.opens_with_both_dice,
                          "has_ids"_a = facts.has_ids, "hits"_a = G::kHits,
                          "has_head_rule"_a = G::kHasHeadRule, "largest_win"_a = G::kLargestWin);
        });
      });
}

}  // namespace nardy::python
