// How far a search is likely to be from a full rollout.
//
// The logarithm of the variance of a cubeless equity is a weighted sum of a few terms, which tell
// how open the game is, what kind of position it is, and how much the depths disagree. With a cube,
// an error grows by the slope of the cube model, which also adds one of its own.
// tools/uncertainty_fit.py fits the weights.
#pragma once

#include <array>
#include <span>

#include "engine/results.hpp"
#include "engine/sensitivity.hpp"

namespace nardy {

inline constexpr int kUncertaintyTermCount = 14;
using UncertaintyTerms = std::array<double, kUncertaintyTermCount>;

/// For one game and one depth.
struct UncertaintyWeights {
  UncertaintyTerms terms;

  /// With a live cube: of the cubeless variance, and of the square of openness().
  std::array<double, 2> cube;

  /// For the difference between two plays: of the square of how far their drifts differ, and of the
  /// sum of their variances.
  std::array<double, 2> loss;
};

UncertaintyTerms uncertainty_terms(const Rules& rules, const Board& board, const Chances& chances,
                                   const Disagreement& disagreement);

/// Fills in the uncertainties of results. Each Node is the position that was searched.
class Uncertainty {
 public:
  Uncertainty(const Rules& rules, CubeJudge& judge, int depth)
      : rules_(rules), judge_(&judge), depth_(depth) {}

  /// Of the cubeless equity. It is 0 where the value is exact, and nowhere else.
  [[nodiscard]] double cubeless(const Board& board, const Chances& chances,
                                const Disagreement& disagreement, int depth) const;

  /// Of an equity at the node's stakes, given that of the cubeless one.
  [[nodiscard]] double of_equity(const Node& node, CubeBranch branch, const Chances& chances,
                                 double error) const;

  void rate(Evaluation& evaluation, const Node& node, const Chances& chances, double error) const;
  void rate(CubeAnalysis& cube, const Node& node, const Chances& chances, double error) const;
  void rate(std::span<RankedMove> moves, const Node& node, std::span<const RankedPlay> plays) const;

 private:
  [[nodiscard]] const UncertaintyWeights& weights(int depth) const;

  Rules rules_;
  CubeJudge* judge_;
  int depth_;
};

}  // namespace nardy
