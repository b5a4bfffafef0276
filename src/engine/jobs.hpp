// From settings to the terms of the rollout layer.
#pragma once

#include <optional>

#include "engine/request.hpp"
#include "rollout/stopping.hpp"

namespace nardy {

/// Whether a network other than the players' must measure luck or judge cut-off trials.
bool needs_judge(const Settings& settings, bool is_duel);

/// `player` and `opponent` have their models and depths. `judge` is given where it is needed.
Job make_job(const Rules& rules, const Settings& settings, Player player,
             std::optional<Player> opponent, std::optional<Model> judge);

inline StopRule stop_rule(const Settings& settings) {
  return {.trials = settings.trials,
          .target_error = settings.target_error,
          .drop_beaten = settings.drop_beaten};
}

/// The trials that a rollout will take in all. With a target error it is an estimate.
std::int64_t expected_trials(const Comparison& comparison, const Settings& settings);

}  // namespace nardy
