// What the networks see of a board: small whole numbers, of which a move changes few.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "eval/kernels/kernels.hpp"
#include "rules/game.hpp"

namespace nardy {

/// Stored with weights. A change to what any input means needs a new version beside the old.
inline constexpr int kInputsVersion = 1;

/// The first four checkers on a point have an input each, and the rest share one.
inline constexpr int kPlanes = 5;
inline constexpr int kCheckerInputs = 2 * kPlanes * kColumns;

/// The input that the `nth` checker on a point raises by one. Row 0 is the side on roll.
constexpr int checker_input(int row, Point point, int nth) {
  return (((row * kPlanes) + std::min(nth, kPlanes) - 1) * kColumns) + point;
}

using Inputs = std::array<std::uint8_t, kInputCount>;

/// Writes the first kCheckerInputs inputs.
void encode_checkers(const Board& board, Inputs& inputs);

/// Writes all inputs: the checkers, then features of the race and of the fight. Checkers that the
/// rules leave out of the game count as borne off.
template <Game G>
void encode(const G& game, const Board& board, Inputs& inputs);

}  // namespace nardy
