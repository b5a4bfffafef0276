#include "rollout/stopping.hpp"

#include <algorithm>
#include <cmath>

#include "rollout/duel.hpp"
#include "rules/dice.hpp"

namespace nardy {
namespace {

constexpr std::int64_t kFirstLook = std::int64_t{4} * kThrows;

/// A start is dropped this many paired standard errors behind the leader. With a look at every
/// eighth more trials, one that is in truth as good is dropped in under 1% of rollouts.
constexpr double kClearlyBeaten = 3.5;

/// The next number of trials, from this one on, at which stopping is considered.
std::int64_t look_from(std::int64_t trials) {
  std::int64_t look = kFirstLook;
  while (look < trials) {
    look += kThrows * std::max<std::int64_t>(look / 8 / kThrows, 2);
  }
  return look;
}

void drop_beaten_moves(const Comparison& comparison, std::vector<std::size_t>& running) {
  const auto equity = [&](std::size_t start) {
    return comparison.equity(comparison.candidate_of(start)).value;
  };
  const std::size_t leader = comparison.candidate_of(std::ranges::max(running, {}, equity));
  std::erase_if(running, [&](std::size_t start) {
    const Mean lead = comparison.lead(leader, comparison.candidate_of(start));
    return lead.value > kClearlyBeaten * lead.error;
  });
}

void drop_beaten_cube_actions(const Comparison& comparison, std::vector<std::size_t>& running) {
  std::erase_if(running, [&](std::size_t start) {
    return comparison.beaten_action(comparison.candidate_of(start), kClearlyBeaten) == start;
  });
}

/// Whether both sides of some first cube decision are still being rolled out.
bool has_open_cube(const Comparison& comparison, const Round& round) {
  const auto candidate = [&](std::size_t start) { return comparison.candidate_of(start); };
  return std::ranges::adjacent_find(round.starts, {}, candidate) != round.starts.end();
}

bool is_precise(const Comparison& comparison, const Round& round, double target) {
  return std::ranges::all_of(round.starts, [&](std::size_t start) {
    const std::size_t candidate = comparison.candidate_of(start);
    return std::max({comparison.totals().equity(start).error, comparison.equity(candidate).error,
                     kRareOutcomes * comparison.least_error(candidate)}) <= target;
  });
}

/// Looks after every 36 pairs, and later after every sixteenth more.
std::int64_t pairs_to_play(const Comparison& comparison, Sprt sprt) {
  const std::int64_t played = comparison.totals().most_trials();
  std::int64_t look = kThrows;
  while (look < played ||
         (look == played && std::abs(evidence(comparison, sprt)) < kDecisiveEvidence)) {
    look += kThrows * std::max<std::int64_t>(look / 16 / kThrows, 1);
  }
  return look;
}

}  // namespace

Round next_round(const Comparison& comparison, const StopRule& rule) {
  const Totals& totals = comparison.totals();
  Round round{.first = totals.most_trials(), .count = 0, .starts = {}};
  for (std::size_t start = 0; start < totals.starts(); ++start) {
    if (totals.trials(start) == round.first) {
      round.starts.push_back(start);
    }
  }
  if (round.starts.empty()) {
    return round;
  }
  if (rule.sprt) {
    const std::int64_t end = std::min(pairs_to_play(comparison, *rule.sprt), rule.trials);
    round.count = std::max<std::int64_t>(end - round.first, 0);
    return round;
  }

  if (round.first == look_from(round.first)) {
    if (rule.drop_beaten) {
      drop_beaten_moves(comparison, round.starts);
    }
    drop_beaten_cube_actions(comparison, round.starts);
    if (rule.target_error > 0 && is_precise(comparison, round, rule.target_error)) {
      return round;
    }
  }

  const bool decides = rule.target_error > 0 || (rule.drop_beaten && round.starts.size() > 1) ||
                       has_open_cube(comparison, round);
  const std::int64_t end =
      decides ? std::min(look_from(round.first + 1), rule.trials) : rule.trials;
  round.count = std::max<std::int64_t>(end - round.first, 0);
  return round;
}

}  // namespace nardy
