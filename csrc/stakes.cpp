// Stakes, match equities and the cube model.
#include <pybind11/stl.h>

#include "json.hpp"
#include "rules/json_forms.hpp"
#include "search/cube_ladder.hpp"
#include "support/error.hpp"

namespace nardy::python {

void bind_stakes(py::module_& module) {
  module.attr("MOST_AWAY") = kMostAway;
  module.attr("LARGEST_CUBE") = kLargestCube;
  py::class_<Stakes>(module, "Stakes")
      .def(py::init(&stakes_from_json))
      .def("to_json", [](const Stakes& stakes) { return to_json(stakes); })
      .def("swapped", &Stakes::swapped)
      .def_property_readonly("may_double", &Stakes::may_double)
      .def_property_readonly("cube_is_live", &Stakes::cube_is_live);
  module.def("match_equity", [](const Rules& rules, int mine, int theirs, bool post_crawford) {
    within(mine, 1, kMostAway, "my_away");
    within(theirs, 1, kMostAway, "their_away");
    return MatchTable::of(rules.variant).chance(mine, theirs, post_crawford);
  });
  module.def("computed_match_equity", [](const Rules& rules, int mine, int theirs) {
    within(mine, 1, kMostAway, "my_away");
    within(theirs, 1, kMostAway, "their_away");
    return std::make_unique<MatchTable>(rules.variant, Behaviour::kLatest, false)
        ->chance(mine, theirs, false);
  });
  // The equities of no double and of a take, by the model alone.
  module.def("cube_equities", [](const Rules& rules, const Stakes& terms,
                                 std::array<float, kChanceCount> chances, double efficiency) {
    const CubeInfo stakes = cube_info(terms);
    const CubeModel model(MatchTable::of(rules.variant));
    const CubeValues values =
        CubeLadder(model, stakes).decide(Chances::from_array(chances.data()), efficiency);
    const EquityScale scale = model.scale(stakes);
    return std::pair(scale.equity(values.no_double), scale.equity(values.double_take));
  });
}

}  // namespace nardy::python
