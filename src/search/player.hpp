// Who judges positions, how far ahead, and at how many plays it looks.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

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

/// Passes at most this many plays on, within this much equity of the best.
struct MoveFilter {
  std::size_t plays;
  double margin;
};

/// The filter on the way to each depth from 1 up.
using MoveFilters = std::array<MoveFilter, kMaxDepth>;

/// A deeper search has time to give more plays a first look, and more need of it: it is used where
/// the network alone is least to be trusted.
constexpr MoveFilters move_filters(Filter filter, int depth, Behaviour behaviour) {
  // NOLINTBEGIN(modernize-use-designated-initializers)
  constexpr MoveFilter kEvery{std::numeric_limits<std::size_t>::max(),
                              std::numeric_limits<double>::infinity()};
  constexpr MoveFilters kNarrow{{{10, 0.14}, {5, 0.07}, {3, 0.04}}};
  constexpr MoveFilters kMedium{{{14, 0.22}, {6, 0.09}, {3, 0.04}}};
  constexpr MoveFilters kWide{{{40, 0.5}, {10, 0.2}, {5, 0.08}}};
  constexpr MoveFilters kWidest{{kEvery, {20, 0.4}, {8, 0.16}}};
  constexpr MoveFilters kRollout{{{4, 0.04}, {3, 0.025}, {2, 0.02}}};
  // NOLINTEND(modernize-use-designated-initializers)
  if (behaviour == Behaviour::kFirst) {
    return kNarrow;
  }
  switch (filter) {
    case Filter::kNormal: return std::array{kNarrow, kNarrow, kMedium, kWide}[depth];
    case Filter::kWide: return depth < kMaxDepth ? kWide : kWidest;
    case Filter::kNone: return {kEvery, kEvery, kEvery};
    case Filter::kRollout: break;
  }
  return kRollout;
}

}  // namespace nardy
