// The rollout layer's entry points. Their sums are the same on any number of threads.
#pragma once

#include <span>

#include "rollout/stopping.hpp"
#include "rollout/trial_runner.hpp"
#include "support/parallel.hpp"
#include "support/pool.hpp"

namespace nardy {

/// A caller that plays one job in many calls keeps these, and so the endings that they have solved.
using Runners = Pool<TrialRunner>;

/// Plays round i of comparison i, and adds it to that comparison's totals. The heartbeat counts
/// trials.
///
/// Trials are added in order. So the heartbeat may read the totals, and after an exception they
/// hold a shorter rollout, which can be played on.
void play_rounds(const Job& job, std::span<Comparison> comparisons, std::span<const Round> rounds,
                 const Execution& execution, Runners* kept = nullptr);

/// Plays round after round until the rule stops every comparison.
void roll_out(const Job& job, std::span<Comparison> comparisons, const StopRule& rule,
              const Execution& execution, Runners* kept = nullptr);

}  // namespace nardy
