#include "engine/reporter.hpp"

#include <algorithm>
#include <cmath>

namespace nardy {

Evaluation Reporter::evaluation(const std::array<double, kChanceCount>& chances,
                                double equity) const {
  const auto [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = chances;
  const double cubeless =
      (2 * win) - 1 + win_gammon + win_backgammon - lose_gammon - lose_backgammon;
  return {.chances = chances,
          .equity = equity,
          .cubeless_equity = stakes_.has_cube ? cubeless : equity,
          .match_win = stakes_.is_match() ? std::optional(scale_.match_win(equity)) : std::nullopt,
          .error = {}};
}

Evaluation Reporter::evaluation(const Chances& chances, double equity) const {
  std::array<double, kChanceCount> widened{};
  std::ranges::copy(chances.to_array(), widened.begin());
  return evaluation(widened, equity);
}

Evaluation Reporter::evaluation(const Assessment& assessment) const {
  return evaluation(assessment.chances, scale_.equity(assessment.cube.best()));
}

CubeAnalysis Reporter::cube(const Assessment& assessment) const {
  const CubeAdvice advice = advise(stakes_, scale_.equity(assessment.cube.no_double),
                                   scale_.equity(assessment.cube.double_take));
  return {.evaluation = evaluation(assessment.chances, advice.best()),
          .advice = advice,
          .no_double_error = {},
          .double_take_error = {},
          .is_free = stakes_.their_away == 1};
}

std::vector<RankedMove> Reporter::moves(std::span<const RankedPlay> ranking) const {
  std::vector<RankedMove> moves;
  moves.reserve(ranking.size());
  for (const RankedPlay& play : ranking) {
    moves.push_back({.evaluation = evaluation(play.chances, play.equity),
                     .play = play.play,
                     .result = play.result,
                     .depth = play.depth,
                     .loss = ranking[0].equity - play.equity,
                     .loss_error = {}});
  }
  return moves;
}

Evaluation Reporter::evaluation(const Comparison& comparison, std::size_t candidate) const {
  const Mean equity = comparison.equity(candidate);
  Evaluation result = evaluation(comparison.chances(candidate), equity.value);
  result.trials = comparison.trials(candidate);
  result.error = equity.error;
  return result;
}

CubeAnalysis Reporter::cube(const Comparison& comparison) const {
  const Mean wait = comparison.equity(0);
  const Mean take = comparison.equity(comparison.size() - 1);
  const double beaver = stakes_.holds_cube() && stakes_.may_be_beavered() && take.value < 0 ? 2 : 1;
  const CubeAdvice advice = advise(stakes_, wait.value, beaver * take.value);
  Evaluation position = evaluation(comparison.chances(0), advice.best());
  position.trials = comparison.trials(0);
  return {.evaluation = position,
          .advice = advice,
          .no_double_error = wait.error,
          .double_take_error = beaver * take.error,
          .is_free = stakes_.their_away == 1};
}

std::vector<Candidate> cube_candidates(const Node& node) {
  std::vector<Candidate> candidates{{.board = node.board, .cube = FirstCube::kHeld}};
  if (node.stakes.holds_cube()) {
    candidates.push_back({.board = node.board, .cube = FirstCube::kDoubled});
  }
  return candidates;
}

}  // namespace nardy
