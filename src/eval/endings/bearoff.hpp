// Bear-off tables, computed on first use. They serve both games once both sides are home.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "eval/chances.hpp"
#include "eval/endings/pair_table.hpp"

namespace nardy {

/// Numbers a home. Fewer checkers come first, and every step leads to a lower number.
using HomeIndex = std::uint16_t;

/// The side must be home.
HomeIndex index_of(const Side& side);

/// Every home of up to this many checkers, by its index.
std::vector<Side> homes_up_to(int checkers);

/// The chance of needing exactly n rolls, for each n.
template <std::size_t Length>
using RollCounts = std::array<float, Length>;

/// Every home of up to 15 checkers, played alone so as to need the fewest rolls on average.
class OneSidedTable {
 public:
  static constexpr std::size_t kMostRolls = 32;

  OneSidedTable();

  [[nodiscard]] const RollCounts<kMostRolls>& rolls_to_finish(const Side& side) const;

  /// Both sides must be home. Near exact: neither side adapts its play to the other's.
  [[nodiscard]] Chances chances(const Board& board) const;

 private:
  std::vector<RollCounts<kMostRolls>> to_finish_;
};

/// The exact chance to win for every pair of homes of up to six checkers.
class TwoSidedTable {
 public:
  static constexpr int kMostCheckers = 6;

  TwoSidedTable();

  [[nodiscard]] float win(const Board& board) const { return wins_.at(board); }

 private:
  PairTable wins_;
};

}  // namespace nardy
