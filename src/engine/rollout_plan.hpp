// What an analysis rolls out, and how.
#pragma once

#include <optional>
#include <vector>

#include "engine/contenders.hpp"
#include "engine/jobs.hpp"
#include "rollout/rollout.hpp"

namespace nardy {

struct RolloutPlan {
  Task task = Task::kRollOut;
  Settings settings;
  Job job;
  Runners runners;
  CubeInfo stakes;
  std::vector<Candidate> candidates;
  std::optional<Contenders> contenders;  ///< For Task::kMoves.

  /// From the trials of `candidates`, wherever they were played.
  [[nodiscard]] Result result(const Comparison& comparison) const;

  /// Made on first use: it may solve an ending, and a caller with a batch has its own.
  Comparison& comparison();

 private:
  std::optional<Comparison> comparison_;
};

}  // namespace nardy
