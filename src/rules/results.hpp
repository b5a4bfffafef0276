// The boards that a roll's plays lead to, written as arrays.
#pragma once

#include <cstdint>
#include <span>

#include "rules/game.hpp"

namespace nardy {

/// The points where the side on roll would hit.
template <Game G>
PointSet targets_in(const Board& board) {
  return G::kHits ? G::facing_set(board.theirs.blots()) : 0;
}

/// Writes the board array after each play, with the opponent on roll, and returns the end.
std::uint8_t* write_results(const std::uint8_t* board, PointSet targets, std::span<const Fan> fans,
                            std::uint8_t* rows);

}  // namespace nardy
