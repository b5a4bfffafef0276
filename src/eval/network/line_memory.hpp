// What a network remembers of the last board of a Line.
#pragma once

#include <algorithm>
#include <array>

#include "eval/network/layers.hpp"
#include "rules/board.hpp"

namespace nardy {

/// The first-layer sums of each of a game's two players.
class LineMemory {
 public:
  /// Which player is on roll, 0 or 1. A board does not say, so it is whichever makes the board more
  /// like the last one. A wrong guess only costs time.
  int guess_mover(const Board& board) {
    const PointSet mine = board.mine.occupied;
    const PointSet theirs = board.theirs.occupied;
    const int as_before = size_of(mine ^ mine_) + size_of(theirs ^ theirs_);
    const int swapped = size_of(mine ^ theirs_) + size_of(theirs ^ mine_);
    if (std::min(as_before, swapped) > kUnrelated) {
      players_[0].forget();
      players_[1].forget();
    }
    mine_ = mine;
    theirs_ = theirs;
    return mover_ ^= static_cast<int>(swapped < as_before);
  }

  Accumulator& operator[](int player) { return players_[player]; }

 private:
  /// Boards that differ on more points than this share less than they save by starting afresh.
  static constexpr int kUnrelated = 12;

  std::array<Accumulator, 2> players_;
  int mover_ = 0;
  PointSet mine_ = 0;
  PointSet theirs_ = 0;
};

}  // namespace nardy
