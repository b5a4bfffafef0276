// Which of an evaluator's perceptrons judges a board.
//
// Only one bucket runs for a board, so more buckets add weights without adding arithmetic. They
// cost only cache.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "eval/features/inputs.hpp"

namespace nardy {

class Buckets {
 public:
  /// One bucket for everything.
  Buckets() = default;

  /// A bucket for other rules, one for races, and one for each range of the leader's pip count.
  /// Each bound begins a range, and they must ascend.
  explicit Buckets(const std::vector<int>& pip_bounds)
      : size_(pip_bounds.empty() ? 1 : kFirstRange + 1 + pip_bounds.size()) {
    for (int pips = 0; pips <= kMostPips; ++pips) {
      ranges_[pips] = static_cast<std::uint16_t>(
          std::ranges::count_if(pip_bounds, [&](int bound) { return bound <= pips; }));
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  /// The plays of a roll nearly always share a bucket, so that its errors cancel between them.
  template <Game G>
  [[nodiscard]] std::size_t of(const G& game, const Board& board) const {
    const Rules& rules = game.rules();
    if (size_ == 1 || rules.checkers != kMaxCheckers || rules.block != Rules{}.block) {
      return kOtherRules;
    }
    if (!G::in_contact(board)) {
      return kRace;
    }
    const int lead = std::min(board.mine.pips, board.theirs.pips);
    return kFirstRange + ranges_[lead];
  }

 private:
  static constexpr std::size_t kOtherRules = 0;
  static constexpr std::size_t kRace = 1;
  static constexpr std::size_t kFirstRange = 2;
  static constexpr int kMostPips = kMaxCheckers * kBar;

  std::size_t size_ = 1;
  std::array<std::uint16_t, kMostPips + 1> ranges_{};  ///< By the pip count.
};

}  // namespace nardy
