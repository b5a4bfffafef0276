#include "engine/jobs.hpp"

#include <algorithm>
#include <cmath>

#include "engine/weights/shipped.hpp"
#include "rules/facts.hpp"

namespace nardy {

Model policy_model(Policy policy, const Model& network) {
  if (policy == Policy::kNetwork) {
    return network;
  }
  Model model = policy == Policy::kGreedy ? greedy_model() : Model();
  model.behaviour = network.behaviour;
  return model;
}

bool needs_judge(const Settings& settings, bool is_duel) {
  return (settings.variance_reduction || settings.truncate > 0) &&
         (is_duel || settings.policy != Policy::kNetwork);
}

Job make_job(const Rules& rules, const Settings& settings, Player player,
             std::optional<Player> opponent, std::optional<Model> judge) {
  const bool is_duel = opponent.has_value();
  // A duel's players use their full filters, and not the narrow ones of a rollout's player.
  const bool is_thrifty = !is_duel && methods_of(player.model.behaviour).adapts_filters;
  player.filter = is_thrifty ? Filter::kRollout : Filter::kNormal;
  player.model = with_cube_network(std::move(player.model));
  if (opponent) {
    opponent->model = with_cube_network(std::move(opponent->model));
  }
  if (judge) {
    judge = with_cube_network(std::move(*judge));
  }

  // Playing out 21 rolls takes nearly all luck away. It is used where the search already dominates
  // the cost, and where the judge is not the player, whose plays the luck network knows.
  Luck luck = Luck::kKept;
  std::optional<Player> luck_judge;
  if (settings.variance_reduction && !judge && player.model.turns_at_once > 1) {
    luck_judge = {.model = shipped_model()};  // The calls of a user's evaluator are too costly.
  }
  if (settings.variance_reduction) {
    luck = !judge && !luck_judge && player.depth == 0 ? Luck::kEstimated : Luck::kPlayedOut;
  }
  // Beside a deep player a closer look at luck costs little, and nearly halves the games.
  if (settings.variance_reduction && opponent && judge &&
      std::max(player.depth, opponent->depth) >= kSearchDepth) {
    luck = Luck::kSearched;
    luck_judge = {.model = *judge, .depth = 1, .filter = Filter::kRollout};
  }
  return {.rules = rules,
          .player = std::move(player),
          .opponent = std::move(opponent),
          .judge = std::move(judge),
          .luck_judge = std::move(luck_judge),
          .breadth = is_duel ? Breadth::kAll : Breadth::kNarrow,
          .luck = luck,
          .opening = is_duel ? usual_opening(rules.variant) : settings.opening,
          .truncate = settings.truncate,
          .seed = settings.seed};
}

Job rollout_job(const Rules& rules, const Settings& settings, const Model& network) {
  return make_job(
      rules, settings, {.model = policy_model(settings.policy, network), .depth = settings.depth},
      std::nullopt, needs_judge(settings, false) ? std::optional(network) : std::nullopt);
}

std::int64_t expected_trials(const Comparison& comparison, const Settings& settings) {
  if (settings.target_error == 0 || comparison.size() == 0) {
    return settings.trials;
  }
  const std::int64_t played = comparison.totals().most_trials();
  // An error falls with the square root of the trials.
  const double excess = played > 1 ? comparison.equity(0).error / settings.target_error : 0;
  const double needed = played > 1 ? static_cast<double>(played) * excess * excess : kDefaultTrials;
  const double most = std::min(static_cast<double>(settings.trials), std::ceil(needed));
  return std::max(played, static_cast<std::int64_t>(most));
}

}  // namespace nardy
