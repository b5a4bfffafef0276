// One thread's search, kept from call to call, since making one costs more than an evaluation.
#pragma once

#include <span>

#include "search/ranking.hpp"
#include "support/parallel.hpp"

namespace nardy {

/// The game of a RolledNode must not be over.
class Analyst {
 public:
  Analyst(const Rules& rules, const Player& player)
      : rules_(rules), player_(player), ranker_(rules, player) {}

  Assessment assess(const Node& node) { return ranker_.search().assess(node, player_.depth); }
  ChosenPlay choose(const RolledNode& turn);
  [[nodiscard]] CubeJudge& cube_judge() { return ranker_.search().chooser().cube_judge(); }

  /// Good until the next call.
  const Ranking& rank(const RolledNode& turn, Filter filter, std::span<const Board> included,
                      const Execution& execution);

 private:
  Rules rules_;
  Player player_;
  Ranker ranker_;
  Ranking ranking_;
};

}  // namespace nardy
