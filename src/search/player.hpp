// Who judges positions, how far ahead, and at how many plays it looks.
#pragma once

#include <cstdint>
#include <memory>

#include "eval/evaluator.hpp"

namespace nardy {

class Outsider;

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
  bool uses_cube = true;  ///< If not, in a duel it never doubles and takes every double.
  std::shared_ptr<const Outsider> outsider{};  ///< Decides in place of an empty model.
};

}  // namespace nardy
