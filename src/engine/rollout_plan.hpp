// What an analysis rolls out, and how.
#pragma once

#include <optional>
#include <vector>

#include "engine/contenders.hpp"
#include "engine/jobs.hpp"
#include "rollout/rollout.hpp"

namespace nardy {

/// From the trials of a plan's candidates, wherever they were played.
Result rollout_result(Task task, const std::optional<Contenders>& contenders, const Job& job,
                      const Comparison& comparison);

struct RolloutPlan {
  Task task = Task::kRollOut;
  Settings settings;
  Job job;
  Runners runners;
  CubeInfo stakes;
  std::vector<Candidate> candidates;
  std::optional<Contenders> contenders;  ///< For Task::kMoves.

  [[nodiscard]] Result result() { return rollout_result(task, contenders, job, comparison()); }

  /// Made on first use: it may solve an ending, and a caller with a batch has its own.
  Comparison& comparison();

 private:
  std::optional<Comparison> comparison_;
};

}  // namespace nardy
