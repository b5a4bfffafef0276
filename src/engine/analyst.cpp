#include "engine/analyst.hpp"

#include "search/analysis.hpp"

namespace nardy {

ChosenPlay Analyst::choose(const RolledNode& turn) {
  ChosenPlay choice{};
  ranker_.choose_plays({&turn, 1}, Breadth::kAll, {&choice, 1});
  return choice;
}

const Ranking& Analyst::rank(const RolledNode& turn, Filter filter, std::span<const Board> included,
                             const Execution& execution) {
  ranker_.list({&turn, 1}, {&ranking_, 1});
  for (RankedPlay& play : ranking_) {
    play.pinned = std::ranges::find(included, play.result) != included.end();
  }
  const auto assess = [&](std::span<const Node> nodes, int depth, std::span<Assessment> out) {
    // Shallow work is over before a thread could start.
    if (execution.threads <= 1 || depth < 2) {
      ranker_.search().assess(nodes, depth, out);
      return;
    }
    assess_all(
        rules_, {.model = player_.model, .depth = depth}, nodes.size(),
        [&](std::size_t i) { return nodes[i]; },
        [&](std::size_t i, const Assessment& assessment) { out[i] = assessment; },
        {.threads = execution.threads, .heartbeat = {}});
  };
  ranker_.deepen({&turn, 1}, {&ranking_, 1}, filter, assess);
  return ranking_;
}

}  // namespace nardy
