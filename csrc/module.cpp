#include "bindings.hpp"
#include "support/release.hpp"

// Nothing here leans on the GIL: the engine is shared between threads that have let go of it.
PYBIND11_MODULE(_core, module, pybind11::mod_gil_not_used()) {
  using namespace nardy::python;
  module.doc() = "The engine behind nardy. Private: use the nardy package.";
  module.attr("RELEASE") = nardy::kRelease;
  bind_errors(module);
  bind_rules(module);
  bind_positions(module);
  bind_batches(module);
  bind_models(module);
  bind_stakes(module);
  bind_notation(module);
  bind_analysis(module);
  bind_commands(module);
  bind_rows(module);
  bind_search(module);
  bind_quick_calls(module);
  bind_rollouts(module);
  bind_jobs(module);
  bind_players(module);
  bind_games(module);
  bind_review(module);
  bind_episodes(module);
  bind_training(module);
  bind_play(module);
  bind_backend(module);
}
