// The networks of one weights file. docs/training.md describes them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "eval/features/inputs.hpp"
#include "eval/network/buckets.hpp"
#include "eval/network/layers.hpp"

namespace nardy {

/// A first layer over an input set, and one upper stack, or one for each Phase.
struct Perceptron {
  InputSet inputs;
  FirstLayer first;
  std::vector<Stack> stacks;
};

/// At most this many plays are judged, within this much equity of the pruning network's favourite.
struct PruneLimits {
  std::size_t plays;
  double margin;
};

/// Ranks all plays of a roll by their checkers alone.
struct PruningNetwork {
  FirstLayer first;
  AlignedVector<std::int16_t> output;
  PruneLimits narrow;
  PruneLimits wide;
};

struct Network {
  Variant variant;
  Buckets buckets;
  std::vector<Perceptron> evaluators;  ///< One for each bucket.
  PruningNetwork pruning;
  std::optional<Perceptron> luck;  ///< See luck.hpp.
  bool knows_options;              ///< Whether it was trained beyond the game's usual rules.
  std::string digest;              ///< Names these exact weights.

  /// Whether its estimates can be trusted under these rules.
  [[nodiscard]] bool knows(const Rules& rules) const {
    return knows_options || rule_inputs(rules) == rule_inputs({.variant = variant});
  }
};

}  // namespace nardy
