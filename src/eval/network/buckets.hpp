// Which of an evaluator's perceptrons judges a board.
//
// A small network is short of room, and only one bucket runs for a board. So buckets add room at
// the price of cache alone.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "eval/features/inputs.hpp"

namespace nardy {

class Buckets {
 public:
  /// One bucket for everything.
  Buckets() = default;

  /// A bucket for other rules, one for races, and one for each range of the leader's pip count.
  /// Each bound begins a range, and they must ascend.
  explicit Buckets(std::vector<int> pip_bounds) : pip_bounds_(std::move(pip_bounds)) {}

  [[nodiscard]] std::size_t size() const {
    return pip_bounds_.empty() ? 1 : kFirstRange + 1 + pip_bounds_.size();
  }

  /// The plays of a roll nearly always share a bucket, so that its errors cancel between them.
  template <Game G>
  [[nodiscard]] std::size_t of(const G& game, const Board& board) const {
    const Rules& rules = game.rules();
    if (pip_bounds_.empty() || rules.checkers != kMaxCheckers || rules.block != Rules{}.block) {
      return kOtherRules;
    }
    if (!G::in_contact(board)) {
      return kRace;
    }
    const int lead = std::min(board.mine.pips, board.theirs.pips);
    return kFirstRange + std::ranges::count_if(pip_bounds_, [&](int pips) { return pips <= lead; });
  }

 private:
  static constexpr std::size_t kOtherRules = 0;
  static constexpr std::size_t kRace = 1;
  static constexpr std::size_t kFirstRange = 2;

  std::vector<int> pip_bounds_;
};

}  // namespace nardy
