#include "engine/uncertainty.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "engine/doubt.hpp"
#include "engine/uncertainty_weights.hpp"
#include "eval/endings/endings.hpp"
#include "eval/features/inputs.hpp"

namespace nardy {
namespace {

/// For a game that the network takes as decided, which it may not quite be.
constexpr double kLeastUncertainty = 3e-4;

constexpr double square(double x) { return x * x; }

// The bits of a double are its logarithm to base 2, but for straight lines between the powers of 2.
// That is near enough here, and unlike log() and exp() it is the same on every platform.
constexpr double kBitsPerDoubling = std::int64_t{1} << 52;
constexpr auto kBitsOfOne = std::bit_cast<std::int64_t>(1.0);

constexpr double rough_log2(double x) {
  return static_cast<double>(std::bit_cast<std::int64_t>(x) - kBitsOfOne) / kBitsPerDoubling;
}

constexpr double rough_exp2(double x) {
  return std::bit_cast<double>(static_cast<std::int64_t>(x * kBitsPerDoubling) + kBitsOfOne);
}

/// The share of a side's checkers that stand on this point or farther from home.
double share_from(const Side& side, Point point) {
  return std::accumulate(side.count.begin() + point, side.count.begin() + kColumns, 0) /
         double{kMaxCheckers};
}

}  // namespace

UncertaintyTerms uncertainty_terms(const Rules& rules, const Board& board, const Chances& chances,
                                   const Disagreement& disagreement) {
  const Phase phase = with_game(rules, [&]<Game G>(const G&) { return phase_of<G>(board); });
  const auto undecided = [](double one, double other) {
    return (one * (1 - one)) + (other * (1 - other));
  };
  const auto& [mine, theirs] = board;
  const double lead = std::clamp((theirs.pips - mine.pips) / 100.0, -1.5, 1.5);
  // What is added under a logarithm is the size below which a difference means nothing.
  return {1,
          both_home(board) ? 1.0 : 0.0,
          phase == Phase::kRace ? 1.0 : 0.0,
          phase == Phase::kBlocked ? 1.0 : 0.0,
          rough_log2(openness(chances) + 0.001),
          rough_log2(undecided(chances.win_gammon, chances.lose_gammon) + 0.01),
          rough_log2(undecided(chances.win_backgammon, chances.lose_backgammon) + 0.003),
          rough_log2(std::min(mine.pips, theirs.pips) + 5.0),
          lead,
          std::abs(lead),
          std::min(share_from(mine, 22), share_from(theirs, 22)),
          std::max(share_from(mine, 19), share_from(theirs, 19)),
          rough_log2(square(disagreement.drift) + square(0.007)),
          rough_log2(disagreement.scatter + 0.001)};
}

const UncertaintyWeights& Uncertainty::weights(int depth) const {
  return kUncertaintyWeights[static_cast<std::size_t>(rules_.variant)][depth];
}

double Uncertainty::cubeless(const Board& board, const Chances& chances,
                             const Disagreement& disagreement, int depth) const {
  if (is_solved(rules_, board)) {
    return 0;
  }
  const UncertaintyTerms terms = uncertainty_terms(rules_, board, chances, disagreement);
  const double log_variance =
      std::inner_product(terms.begin(), terms.end(), weights(depth).terms.begin(), 0.0);
  return std::sqrt(square(kLeastUncertainty) + rough_exp2(log_variance));
}

double Uncertainty::of_equity(const Node& node, CubeBranch branch, const Chances& chances,
                              double error) const {
  if (error == 0 || !node.stakes.has_cube) {
    return error;
  }
  const double slope = Sensitivity(*judge_, node, branch).slope(chances, error);
  if (node.stakes.is_dead()) {
    return slope * error;
  }
  const auto [of_chances, of_model] = weights(depth_).cube;
  return slope * std::sqrt((of_chances * square(error)) + (of_model * square(openness(chances))));
}

void Uncertainty::rate(Evaluation& evaluation, const Node& node, const Chances& chances,
                       double error) const {
  evaluation.cubeless_uncertainty = error;
  evaluation.uncertainty = of_equity(node, CubeBranch::kBest, chances, error);
}

void Uncertainty::rate(CubeAnalysis& cube, const Node& node, const Chances& chances,
                       double error) const {
  rate(cube.evaluation, node, chances, error);
  cube.no_double_uncertainty = of_equity(node, CubeBranch::kNoDouble, chances, error);
  cube.double_take_uncertainty = cube.advice.available
                                     ? of_equity(node, CubeBranch::kTake, chances, error)
                                     : cube.no_double_uncertainty;
}

void Uncertainty::rate(std::span<RankedMove> moves, const Node& node,
                       std::span<const RankedPlay> plays) const {
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const RankedPlay& play = plays[i];
    const Chances theirs = play.chances.flipped();
    Evaluation& worth = moves[i].evaluation;
    rate(worth, node.after(play.result), theirs,
         cubeless(play.result, theirs, play.disagreement, play.depth));

    // Two plays of a roll share most of their error. What a deeper look changed in one of them
    // counts in full against a play that did not get that look.
    const Evaluation& best = moves[0].evaluation;
    const auto [of_drift, of_variances] = weights(play.depth).loss;
    const double variances =
        square(best.uncertainty.value_or(0)) + square(worth.uncertainty.value_or(0));
    const double cubeless_variances =
        square(best.cubeless_uncertainty) + square(worth.cubeless_uncertainty);
    const double drift = (play.depth == plays[0].depth ? of_drift : 1) *
                         square(plays[0].disagreement.drift - play.disagreement.drift);
    moves[i].loss_uncertainty =
        i == 0 || variances == 0
            ? 0
            : std::sqrt(variances * (of_variances + (drift / cubeless_variances)));
  }
  mark_doubts(moves);
}

}  // namespace nardy
