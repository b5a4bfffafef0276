// How an equity follows when the cubeless chances turn out to be a little different.
#pragma once

#include <cstdint>

#include "search/cube_judge.hpp"

namespace nardy {

/// Which equity of the side on roll: after its best cube action, after no double, or after a take.
enum class CubeBranch : std::uint8_t { kBest, kNoDouble, kTake };

/// How much is undecided: the sum of p(1 - p) over the chances. It is also how fast the cubeless
/// equity grows with the logarithm of tilted()'s odds.
double openness(const Chances& chances);

/// With the odds on every better result multiplied by about e to the power of `tilt`. What is
/// certain or impossible stays so.
Chances tilted(const Chances& chances, double tilt);

/// By the cube model alone, which is too crude to value a position but good for a small change.
class Sensitivity {
 public:
  Sensitivity(CubeJudge& judge, const Node& node, CubeBranch branch)
      : judge_(&judge), node_(node), branch_(branch), scale_(judge.model().scale(node.stakes)) {}

  /// What the equity gains with each point of cubeless equity, over twice `error` either way.
  [[nodiscard]] double slope(const Chances& chances, double error) const;

  /// An equity that was found with the chances `before`, as it would be with those `after`.
  /// Not for a take.
  [[nodiscard]] double moved(double equity, const Chances& before, const Chances& after) const;

 private:
  [[nodiscard]] double equity_of(const Chances& chances) const;

  CubeJudge* judge_;
  Node node_;
  CubeBranch branch_;
  EquityScale scale_;
};

}  // namespace nardy
