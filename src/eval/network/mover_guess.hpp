// Which of a game's two players is on roll, which a board does not say.
#pragma once

#include <cstdint>

#include "rules/board.hpp"

namespace nardy {

/// Each player has an accumulator of its own, and a wrong guess only costs time.
class MoverGuess {
 public:
  /// 0 or 1: whichever makes the board more like the last one.
  int next(const Board& board) {
    const PointSet mine = board.mine.occupied;
    const PointSet theirs = board.theirs.occupied;
    const int as_before = size_of(mine ^ mine_) + size_of(theirs ^ theirs_);
    const int swapped = size_of(mine ^ theirs_) + size_of(theirs ^ mine_);
    mine_ = mine;
    theirs_ = theirs;
    return mover_ ^= static_cast<int>(swapped < as_before);
  }

 private:
  int mover_ = 0;
  PointSet mine_ = 0;
  PointSet theirs_ = 0;
};

}  // namespace nardy
