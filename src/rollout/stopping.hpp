// When a rollout stops, and when it gives up on a start.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rollout/comparison.hpp"

namespace nardy {

/// Keeps every sum of the totals within 64 bits.
inline constexpr std::int64_t kMostTrials = 100'000'000'000;

/// Where rare outcomes make all the variance, a sample that happens to have few of them would stop
/// first. So a rule is met only once this many more of them would not undo it.
inline constexpr double kRareOutcomes = 3;

/// A sequential probability ratio test between two leads of a duel's first player.
struct Sprt {
  double low;
  double high;
};

struct StopRule {
  std::int64_t trials = 0;
  double target_error = 0;  ///< Stop once every equity is this precise. 0 for never.
  bool drop_beaten = false;
  std::optional<Sprt> sprt{};  ///< Stop a duel once it accepts one of the leads.
};

/// Trials that can be played in any order, since nothing is decided until all are in.
struct Round {
  std::int64_t first = 0;
  std::int64_t count = 0;  ///< 0 when the rollout is over.
  std::vector<std::size_t> starts;
};

/// What to play next, given the trials from 0 without a gap.
///
/// Decisions fall at fixed numbers of trials, whatever number was asked for. So a rollout that is
/// split, interrupted or extended ends on the same sums as one that is not.
Round next_round(const Comparison& comparison, const StopRule& rule);

}  // namespace nardy
