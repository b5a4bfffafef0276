// Stakes, match equities and the cube model.
#include <pybind11/stl.h>

#include "bindings.hpp"
#include "search/cube_model.hpp"

namespace nardy::python {

void bind_stakes(py::module_& module) {
  module.attr("MOST_AWAY") = kMostAway;
  module.attr("LARGEST_CUBE") = kLargestCube;
  py::class_<Stakes>(module, "Stakes")
      .def(py::init<>())
      .def(py::init([](int cube, int owner, int my_away, int their_away, bool crawford, bool jacoby,
                       bool beavers, int limit) {
        return checked_stakes({.has_cube = true,
                               .owner = static_cast<Owner>(owner),
                               .crawford = crawford,
                               .jacoby = jacoby,
                               .beavers = beavers,
                               .cube = cube,
                               .my_away = my_away,
                               .their_away = their_away,
                               .limit = limit});
      }));
  module.def("match_equity", [](const Rules& rules, int mine, int theirs, bool post_crawford) {
    checked_stakes({.has_cube = true, .my_away = mine, .their_away = theirs});
    return MatchTable::of(rules.variant).chance(mine, theirs, post_crawford);
  });
  module.def("computed_match_equity", [](const Rules& rules, int mine, int theirs) {
    checked_stakes({.has_cube = true, .my_away = mine, .their_away = theirs});
    return std::make_unique<MatchTable>(rules.variant, Behaviour::kLatest, false)
        ->chance(mine, theirs, false);
  });
  // The equities of no double and of a take, by the model alone.
  module.def("cube_equities", [](const Rules& rules, const Stakes& stakes,
                                 std::array<float, kChanceCount> chances, double efficiency) {
    const CubeModel model(MatchTable::of(rules.variant));
    const CubeValues values = model.decide(stakes, [&](const Stakes& at) {
      return model.holding(at, Chances::from_array(chances.data()), efficiency);
    });
    const EquityScale scale = model.scale(stakes);
    return std::pair(scale.equity(values.no_double), scale.equity(values.double_take));
  });
}

}  // namespace nardy::python
