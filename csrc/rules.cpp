// The rules of a game.
#include "rules/rules.hpp"

#include "bindings.hpp"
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
      }));
}

}  // namespace nardy::python
