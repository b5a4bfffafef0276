// Counts the game tree, to hold the generators to known figures.
#pragma once

#include <cstdint>

#include "rules/board.hpp"
#include "rules/rules.hpp"
#include "support/parallel.hpp"

namespace nardy {

/// Far beyond what could be counted in any reasonable time.
inline constexpr int kMaxPerftDepth = 10;

/// The leaves `depth` turns down, under the 21 distinct rolls. A lost turn is one child, and a
/// finished game is a leaf. Throws InvalidArgument for a depth outside 0 to kMaxPerftDepth.
std::uint64_t perft(const Rules& rules, const Board& board, int depth,
                    const Execution& execution = {});

}  // namespace nardy
