// What a network remembers of the last board of a Line.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "eval/network/layers.hpp"
#include "rules/board.hpp"

namespace nardy {

/// The first-layer sums of each of a game's two players.
class LineMemory {
 public:
  /// Which player is on roll, 0 or 1. A board does not say, so it is whichever makes the board more
  /// like the last one. A wrong guess only costs time.
  int guess_mover(const Board& board) {
    const std::uint64_t held = (std::uint64_t{board.mine.occupied} << 32) | board.theirs.occupied;
    const int as_before = count_of(held ^ held_);
    const int swapped = count_of(std::rotl(held, 32) ^ held_);
    if (std::min(as_before, swapped) > kUnrelated) {
      players_[0].forget();
      players_[1].forget();
    }
    held_ = held;
    return mover_ ^= static_cast<int>(swapped < as_before);
  }

  Accumulator& operator[](int player) { return players_[player]; }

 private:
  /// Boards that differ on more points than this share less than they save by starting afresh.
  static constexpr int kUnrelated = 12;

  /// As size_of() for two sets, at the price of one.
  static int count_of(std::uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return static_cast<int>((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >>
                            56);
  }

  std::array<Accumulator, 2> players_;
  int mover_ = 0;
  std::uint64_t held_ = 0;  ///< The points of the last board: the mover's, and then the other's.
};

}  // namespace nardy
