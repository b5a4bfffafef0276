// The levels of opponent.
#pragma once

#include <array>

#include "engine/weights/shipped.hpp"

namespace nardy {

struct OpponentLevel {
  double noise = 0;  ///< By how much it misjudges a position, in points a game.
  int depth = 0;
  Size size = Size::kDefault;
};

/// From level 1, a beginner, to the engine's best.
inline constexpr std::array<OpponentLevel, 5> kLevels{{{.noise = 0.2},
                                                       {.noise = 0.1},
                                                       {.noise = 0.05},
                                                       {.noise = 0.022},
                                                       {.depth = 2, .size = Size::kLarge}}};

}  // namespace nardy
