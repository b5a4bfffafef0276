// Who judges positions, how far ahead, and at how many plays it looks.
#pragma once

#include <cstdint>

#include "eval/evaluator.hpp"

namespace nardy {

inline constexpr int kMaxDepth = 3;

enum class Filter : std::uint8_t {
  kNormal,
  kWide,
  kNone,
  kRollout,  ///< For the player of trials, which also leaves plays to the pruning network.
};

struct Player {
  Model model;  ///< Empty for the random player, who can only play rollouts.
  int depth = 0;
  Filter filter = Filter::kNormal;
};

}  // namespace nardy
