// The rules of a game.
#include "rules/rules.hpp"

#include "bindings.hpp"
#include "rules/facts.hpp"
#include "rules/game.hpp"
#include "rules/validate.hpp"
#include "support/parallel.hpp"

namespace nardy::python {

void bind_rules(py::module_& module) {
  module.def("usable_cores", usable_cores);
  py::class_<Rules>(module, "Rules")
      .def(py::init([](int variant, int checkers, int block, bool block_in_passing, int second) {
        const Rules rules{.variant = static_cast<Variant>(variant),
                          .checkers = checkers,
                          .block = static_cast<BlockRule>(block),
                          .block_in_passing = block_in_passing,
                          .second_from_head = static_cast<SecondFromHead>(second)};
        check_rules(rules);
        return rules;
      }))
      .def("facing",
           [](const Rules& rules, Point point) {
             return with_game(rules, [&]<Game G>(const G&) { return G::facing(point); });
           })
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
