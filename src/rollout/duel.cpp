#include "rollout/duel.hpp"

#include <algorithm>
#include <cmath>

#include "rollout/roll_set.hpp"
#include "search/cube_advice.hpp"
#include "search/ranking.hpp"

namespace nardy {

DuelResult duel_result(const Comparison& comparison) {
  const Totals& totals = comparison.totals();
  const Mean starting = totals.equity(0);
  const Mean replying = totals.equity(1);
  const double apart = totals.lead(0, 1).error;
  // The variance of a pair's sum, from those of its games and of their difference.
  const double variance = (2 * (starting.error * starting.error)) +
                          (2 * (replying.error * replying.error)) - (apart * apart);
  const double error = totals.trials(0) > 1 ? std::sqrt(std::max(variance, 0.0)) / 2 : apart;
  const double points = (starting.value + replying.value) / 2;
  // With the luck taken out, the mean of a few matches can lie beyond a win or a loss.
  return {.games = 2 * totals.trials(0),
          .points = {.value = points, .error = error},
          .win = comparison.plays_matches() ? std::clamp((1 + points) / 2, 0.0, 1.0)
                                            : (totals.chances(0)[0] + totals.chances(1)[0]) / 2};
}

double evidence(const Comparison& comparison, Sprt sprt) {
  const Mean points = duel_result(comparison).points;
  // Two like players tie most pairs, so the few that they do not tie may all be yet to come.
  const double unseen = kRareOutcomes * comparison.least_error(0);
  const double variance = (points.error * points.error) + (unseen * unseen);
  return (sprt.high - sprt.low) * (points.value - ((sprt.low + sprt.high) / 2)) / variance;
}

std::optional<const char*> accepted(const Comparison& comparison, Sprt sprt) {
  const double found = comparison.totals().most_trials() < kThrows ? 0 : evidence(comparison, sprt);
  if (std::abs(found) < kDecisiveEvidence) {
    return std::nullopt;
  }
  return found > 0 ? "high" : "low";
}

void remove_searched_luck(const Job& job, Search& judge, Trial& trial, Dice came) {
  std::array<Node, kRollCount> nodes;
  std::array<Assessment, kRollCount> replies;
  std::ranges::transform(judge.chooser().choose_for_each_roll(trial.node), nodes.begin(),
                         [&](const ChosenPlay& choice) { return trial.node.after(choice.board); });
  judge.assess(nodes, job.luck_judge.value().depth, replies);
  (job.bars_doubles(trial.turn) ? kNonDoubles : kEveryRoll).each([&](Dice dice, double share) {
    const Assessment& reply = replies[dice.index()];
    trial.book(reply.chances.flipped(), -reply.cube.best(), dice == came ? share - 1 : share);
  });
}

std::vector<ActionKind> cube_actions(const Player& player, Ranker* ranker,
                                     std::span<Trial* const> trials, bool doubled) {
  if (player.outsider && !trials.empty()) {
    std::vector<Question> questions(trials.size());
    std::ranges::transform(trials, questions.begin(), &Trial::question);
    return player.outsider->cube_actions(questions, doubled);
  }
  std::vector<ActionKind> actions(trials.size(), doubled ? ActionKind::kTake : ActionKind::kTurn);
  if (ranker == nullptr || !player.uses_cube || trials.empty()) {
    return actions;
  }
  std::vector<Node> nodes(trials.size());
  std::vector<Assessment> assessments(trials.size());
  std::ranges::transform(trials, nodes.begin(), &Trial::node);
  ranker->search().assess(nodes, player.depth, assessments);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const EquityScale scale = ranker->search().chooser().cube().scale(nodes[i].stakes);
    const CubeValues& values = assessments[i].cube;
    const CubeAdvice advice =
        advise(nodes[i].stakes, scale.equity(values.no_double), scale.equity(values.double_take));
    if (!doubled) {
      actions[i] = advice.should_double ? ActionKind::kDouble : ActionKind::kTurn;
    } else if (advice.should_beaver || !advice.should_take) {
      actions[i] = advice.should_beaver ? ActionKind::kBeaver : ActionKind::kDrop;
    }
  }
  return actions;
}

}  // namespace nardy
