#include "rollout/stopping.hpp"

#include <algorithm>

#include "rules/dice.hpp"

namespace nardy {
namespace {

constexpr std::int64_t kFirstLook = std::int64_t{4} * kThrows;

/// A start is dropped this many paired standard errors behind the leader. With a look at every
/// eighth more trials, one that is in truth as good is dropped in under 1% of rollouts.
constexpr double kClearlyBeaten = 3.5;

/// Where rare outcomes make all the variance, a sample that happens to have few of them would stop
/// first. So a target is met only once this many more of them would still be within it.
constexpr double kRareOutcomes = 3;

/// The first look at or after this many trials.
std::int64_t look_from(std::int64_t trials) {
  std::int64_t look = kFirstLook;
  while (look < trials) {
    look += kThrows * std::max<std::int64_t>(look / 8 / kThrows, 2);
  }
  return look;
}

void drop_beaten(const Comparison& comparison, std::vector<std::size_t>& running) {
  const std::size_t leader =
      std::ranges::max(running, {}, [&](std::size_t i) { return comparison.equity(i).value; });
  std::erase_if(running, [&](std::size_t candidate) {
    const Mean lead = comparison.lead(leader, candidate);
    return lead.value > kClearlyBeaten * lead.error;
  });
}

bool is_precise(const Comparison& comparison, const Round& round, double target) {
  const Totals& totals = comparison.totals();
  const auto rough = [&](std::size_t start) { return totals.equity(start).error > target; };
  for (std::size_t i = 0; i < comparison.size(); ++i) {
    const bool running =
        comparison.rolls_out_cubes() || std::ranges::binary_search(round.starts, i);
    const double error =
        std::max(comparison.equity(i).error, kRareOutcomes * comparison.least_error(i));
    if (running && error > target) {
      return false;
    }
  }
  return std::ranges::none_of(round.starts, rough);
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

  // Where no cube is rolled out, starts and candidates are the same.
  const bool drops = rule.drop_beaten && !comparison.rolls_out_cubes();
  if (round.first == look_from(round.first)) {
    if (drops) {
      drop_beaten(comparison, round.starts);
    }
    if (rule.target_error > 0 && is_precise(comparison, round, rule.target_error)) {
      return round;
    }
  }

  const bool decides = rule.target_error > 0 || (drops && round.starts.size() > 1);
  const std::int64_t end =
      decides ? std::min(look_from(round.first + 1), rule.trials) : rule.trials;
  round.count = std::max<std::int64_t>(end - round.first, 0);
  return round;
}

}  // namespace nardy
