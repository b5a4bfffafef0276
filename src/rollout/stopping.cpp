#include "rollout/stopping.hpp"

#include <algorithm>

#include "rules/dice.hpp"

namespace nardy {
namespace {

constexpr std::int64_t kFirstLook = std::int64_t{4} * kThrows;

/// A start is dropped this many paired standard errors behind the leader. With a look at every
/// eighth more trials, one that is in truth as good is dropped in under 1% of rollouts.
constexpr double kClearlyBeaten = 3.5;

/// The first look at or after this many trials.
std::int64_t look_from(std::int64_t trials) {
  std::int64_t look = kFirstLook;
  while (look < trials) {
    look += kThrows * std::max<std::int64_t>(look / 8 / kThrows, 2);
  }
  return look;
}

}  // namespace

Round next_round(const Totals& totals, const StopRule& rule) {
  Round round{.first = totals.most_trials(), .count = 0, .starts = {}};
  for (std::size_t start = 0; start < totals.starts(); ++start) {
    if (totals.trials(start) == round.first) {
      round.starts.push_back(start);
    }
  }
  if (round.starts.empty()) {
    return round;
  }

  if (round.first == look_from(round.first)) {
    const std::size_t leader =
        std::ranges::max(round.starts, {}, [&](std::size_t i) { return totals.equity(i).value; });
    std::erase_if(round.starts, [&](std::size_t start) {
      const Mean lead = totals.lead(leader, start);
      return rule.drop_beaten && lead.value > kClearlyBeaten * lead.error;
    });
    const auto precise = [&](std::size_t i) { return totals.equity(i).error <= rule.target_error; };
    if (rule.target_error > 0 && std::ranges::all_of(round.starts, precise)) {
      return round;
    }
  }

  const bool decides = rule.target_error > 0 || (rule.drop_beaten && round.starts.size() > 1);
  const std::int64_t end =
      decides ? std::min(look_from(round.first + 1), rule.trials) : rule.trials;
  round.count = std::max<std::int64_t>(end - round.first, 0);
  return round;
}

}  // namespace nardy
