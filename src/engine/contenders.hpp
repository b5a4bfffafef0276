// A move decision by rollouts: which moves are rolled out, and how they rank afterwards.
#pragma once

#include <span>
#include <vector>

#include "engine/engine.hpp"
#include "engine/options.hpp"

namespace nardy {

class Contenders {
 public:
  /// Searches the roll with `scout`, which is the network if that plays the trials and otherwise
  /// the greedy evaluator. The moves that lead to `included` contend however bad they look.
  Contenders(const Engine& scout, const Settings& settings, const Node& node, Dice dice,
             std::span<const Board> included, const Execution& execution);

  /// None if the game is over.
  [[nodiscard]] std::vector<Candidate> candidates() const;

  /// Every move, best first. One that was left out or dropped never ranks above one that went on.
  [[nodiscard]] std::vector<RankedMove> rank(const Job& job, const Comparison& comparison) const;

 private:
  std::vector<RankedMove> moves_;  ///< As the search ranks them, but with the contenders first.
  std::size_t count_ = 0;
};

}  // namespace nardy
