// One thread's search, kept from call to call, since making one costs more than an evaluation.
#pragma once

#include <span>

#include "search/ranking.hpp"
#include "support/parallel.hpp"

namespace nardy {

/// The game of a Turn must not be over.
class Analyst {
 public:
  Analyst(const Rules& rules, const Player& player)
      : rules_(rules), player_(player), ranker_(rules, player) {}

  Assessment assess(const Node& node) { return ranker_.search().assess(node, player_.depth); }
  Choice choose(const Turn& turn);
  [[nodiscard]] CubeJudge& cube_judge() { return ranker_.search().chooser().cube_judge(); }

  /// Good until the next call.
  const Ranking& rank(const Turn& turn, Filter filter, std::span<const Board> included,
                      const Execution& execution);

 private:
  Rules rules_;
  Player player_;
  Ranker ranker_;
  Ranking ranking_;
};

}  // namespace nardy
