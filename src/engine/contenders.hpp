// A move decision by rollouts: which moves are rolled out, and how they rank afterwards.
#pragma once

#include <span>
#include <vector>

#include "engine/reporter.hpp"
#include "engine/request.hpp"

namespace nardy {

class Contenders {
 public:
  /// `moves` are as a search ranks them.
  Contenders(std::vector<RankedMove> moves, const Request& request, const Settings& settings);

  /// None if the game is over.
  [[nodiscard]] std::vector<Candidate> candidates() const;

  /// Every move, best first. One that was left out or dropped never ranks above one that went on.
  [[nodiscard]] std::vector<RankedMove> rank(const Job& job, const Comparison& comparison) const;

 private:
  std::vector<RankedMove> moves_;  ///< As the search ranks them, but with the contenders first.
  std::size_t count_ = 0;
};

}  // namespace nardy
