// A board as it is put to an evaluator.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rules/board.hpp"

namespace nardy {

/// Which of several games in progress a board comes from. It never changes a result: a network
/// pays only for what differs from the last board that it saw on the same line.
using Line = std::uint8_t;

inline constexpr std::size_t kLines = 64;

struct Query {
  const Board* board;
  Line line = 0;
};

}  // namespace nardy
