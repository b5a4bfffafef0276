// The boards that a roll's plays lead to, written as arrays.
#pragma once

#include <cstdint>
#include <span>

#include "rules/game.hpp"

namespace nardy {

/// The points where the side on roll would hit, less most of those that this roll cannot reach.
template <Game G>
PointSet targets_in(const Board& board, Dice dice) {
  PointSet reach = board.mine.occupied;
  for (const int pips : {dice.high, dice.low, dice.is_double() ? 2 * dice.high : 0}) {
    reach |= reach >> pips;
  }
  return G::kHits ? G::facing_set(board.theirs.blots()) & reach : 0;
}

/// Writes the board array after each play, with the opponent on roll, and returns the end.
std::uint8_t* write_results(const std::uint8_t* board, PointSet targets, std::span<const Fan> fans,
                            std::uint8_t* rows);

}  // namespace nardy
