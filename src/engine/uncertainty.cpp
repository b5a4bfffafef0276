#include "engine/uncertainty.hpp"

#include <algorithm>
#include <cmath>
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

/// The share of a side's checkers that stand on this point or farther from home.
double share_from(const Side& side, Point point) {
  return std::accumulate(side.count.begin() + point, side.count.begin() + kColumns, 0) /
         double{kMaxCheckers};
}

}  // namespace

UncertaintyTerms uncertainty_terms(const Rules& rules, const Board& board, const Chances& chances,
                                   const Disagreement& disagreement) {
  const double open = openness(chances);
  if (both_home(board)) {
    return {square(open)};  // The one-sided table judges, and not the network.
  }
  const Phase phase = with_game(rules, [&]<Game G>(const G&) { return phase_of<G>(board); });
  const double contact = phase == Phase::kRace ? 0 : 1;
  const double lead = (board.mine.pips - board.theirs.pips) / 100.0;
  const double both_back = std::min(share_from(board.mine, 13), share_from(board.theirs, 13));
  const double one_back = std::max(share_from(board.mine, 19), share_from(board.theirs, 19));
  return {0,
          open,
          contact * open,
          contact * open * both_back,
          contact * open * square(one_back),
          contact * square(open * lead),
          phase == Phase::kBlocked ? square(open) : 0,
          square(disagreement.drift),
          disagreement.scatter * open};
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
  double variance = square(kLeastUncertainty);
  for (int i = 0; i < kUncertaintyTermCount; ++i) {
    variance += weights(depth).terms[i] * terms[i];
  }
  return std::sqrt(variance);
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
