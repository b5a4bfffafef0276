#include "engine/options.hpp"

#include <cmath>
#include <string>

#include "engine/weights/shipped.hpp"
#include "rules/facts.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

/// Chosen by bench/effort.py.
constexpr int kQuickDepth = 1;
constexpr int kDeepTrials = 648;
constexpr int kDeepTruncation = 12;

void refuse_rollout_options(const Options& options) {
  const auto refuse = [](bool given, const std::string& name) {
    if (given) {
      throw InvalidArgument("needs_trials", "{field} is an option of rollouts: give trials as well",
                            {{"field", name}});
    }
  };
  refuse(options.variance_reduction.has_value(), "variance_reduction");
  refuse(options.truncate.has_value(), "truncate");
  refuse(options.contenders.has_value(), "contenders");
  refuse(options.drop_beaten.has_value(), "drop_beaten");
}

StopRule stop_rule(Task task, const Options& options) {
  const double target = options.target_error.value_or(0);
  if (!std::isfinite(target) || target < 0) {
    throw InvalidArgument("bad_target", "target_error must be a finite number above 0");
  }
  const std::int64_t usual = options.effort == Effort::kDeep ? kDeepTrials : kDefaultTrials;
  const bool drops = task == Task::kMoves && options.policy == Policy::kNetwork;
  return {.trials = within(options.trials.value_or(target > 0 ? kMostTrials : usual), 1,
                           kMostTrials, "trials"),
          .target_error = target,
          .drop_beaten = options.drop_beaten.value_or(drops)};
}

}  // namespace

Settings settings_for(Task task, const Options& options) {
  const bool deep = options.effort == Effort::kDeep;
  const bool by_network = options.policy == Policy::kNetwork;
  if (options.effort && !by_network) {
    throw InvalidArgument("effort_needs_network", "an effort is for the network policy");
  }
  Settings settings{.policy = options.policy, .large_network = deep, .stop = {}};
  settings.rolls_out = task == Task::kRollOut || deep || options.trials || options.target_error ||
                       options.policy == Policy::kRandom;
  const int search_depth = options.effort == Effort::kQuick ? kQuickDepth : kSearchDepth;
  settings.depth =
      options.depth.value_or(settings.rolls_out || task == Task::kEvaluate ? 0 : search_depth);
  check_depth(settings.depth);
  settings.filter = options.filter.value_or(settings.rolls_out ? Filter::kWide : Filter::kNormal);
  if (options.policy == Policy::kRandom && settings.depth != 0) {
    throw InvalidArgument("random_policy_depth",
                          "the random policy does not look ahead: leave depth at 0");
  }
  if (!settings.rolls_out) {
    refuse_rollout_options(options);
    return settings;
  }
  settings.variance_reduction = options.variance_reduction.value_or(by_network);
  settings.truncate = options.truncate.value_or(deep ? kDeepTruncation : 0);
  within(settings.truncate, 0, kLatestTruncation, "truncate");
  settings.contenders = options.contenders.value_or(0);
  within(settings.contenders, 0, kMostContenders, "contenders");
  settings.seed = options.seed;
  settings.stop = stop_rule(task, options);
  return settings;
}

bool needs_judge(const Settings& settings, bool is_duel) {
  return (settings.variance_reduction || settings.truncate > 0) &&
         (is_duel || settings.policy != Policy::kNetwork);
}

Job make_job(const Rules& rules, const Settings& settings, Player player,
             std::optional<Player> opponent, std::optional<Model> judge) {
  const bool is_duel = opponent.has_value();
  const bool is_latest = player.model.behaviour != Behaviour::kFirst;
  // A duel's players play as they would in earnest.
  player.filter = is_latest && !is_duel ? Filter::kRollout : Filter::kNormal;
  player.model = with_cube_network(std::move(player.model));
  if (judge) {
    judge = with_cube_network(std::move(*judge));
  }

  // Playing out 21 rolls takes nearly all luck away. It is worth its price where a turn is dear
  // anyway, and where the judge is not the player, whose plays the luck network knows.
  Luck luck = Luck::kKept;
  if (settings.variance_reduction) {
    luck = is_latest && !judge && player.depth == 0 ? Luck::kEstimated : Luck::kPlayedOut;
  }
  return {.rules = rules,
          .player = std::move(player),
          .opponent = std::move(opponent),
          .judge = std::move(judge),
          .breadth = is_duel ? Breadth::kAll : Breadth::kNarrow,
          .luck = luck,
          .opening = is_duel && facts_of(rules.variant).opens_with_both_dice,
          .truncate = settings.truncate,
          .seed = settings.seed};
}

}  // namespace nardy
