// From settings to the terms of the rollout layer.
#pragma once

#include <optional>

#include "engine/request.hpp"
#include "rollout/stopping.hpp"

namespace nardy {

/// settings_for(), if they suit the request's board and stakes. Throws InvalidArgument.
Settings checked_settings(const Request& request);

/// A cube decision is for money unless it has other stakes.
inline std::optional<Stakes> stakes_of(const Request& request) {
  return request.task == Task::kCube ? request.stakes.value_or(Stakes{}) : request.stakes;
}

/// The `network` itself, or another policy's model with its behaviour.
Model policy_model(Policy policy, const Model& network);

/// Whether a network other than the players' must measure luck or judge cut-off trials.
bool needs_judge(const Settings& settings, bool is_duel);

/// `player` and `opponent` have their models and depths. `judge` is given where it is needed.
Job make_job(const Rules& rules, const Settings& settings, Player player,
             std::optional<Player> opponent, std::optional<Model> judge);

/// For one player, of the settings' policy. The `network` plays, or judges for another policy.
Job rollout_job(const Rules& rules, const Settings& settings, const Model& network);

inline StopRule stop_rule(const Settings& settings) {
  return {.trials = settings.trials,
          .target_error = settings.target_error,
          .drop_beaten = settings.drop_beaten};
}

/// The trials that a rollout will take in all. With a target error it is an estimate.
std::int64_t expected_trials(const Comparison& comparison, const Settings& settings);

}  // namespace nardy
