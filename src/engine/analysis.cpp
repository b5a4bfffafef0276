#include "engine/analysis.hpp"

#include <algorithm>

#include "engine/rollout_plan.hpp"
#include "rollout/rollout.hpp"

namespace nardy {

Result rollout_result(Task task, const std::optional<Contenders>& contenders, const Job& job,
                      const Comparison& comparison) {
  if (contenders) {
    return contenders->rank(job, comparison);
  }
  const Reporter reporter(job, comparison);
  return task == Task::kCube ? Result(reporter.cube(comparison))
                             : Result(reporter.evaluation(comparison, 0));
}

Comparison& RolloutPlan::comparison() {
  return comparison_ ? *comparison_ : comparison_.emplace(job, stakes, candidates);
}

Analysis::Analysis(Result searched) : searched_(std::move(searched)) {}
Analysis::Analysis(std::unique_ptr<RolloutPlan> plan) : plan_(std::move(plan)) {}
Analysis::Analysis(Analysis&& other) noexcept = default;
Analysis& Analysis::operator=(Analysis&& other) noexcept = default;
Analysis::~Analysis() = default;

void Analysis::advance(const Execution& execution) {
  constexpr std::int64_t kFewest = 72;
  const std::int64_t played = progress().done;
  play_up_to(played + std::max(played / 4, kFewest), execution);
}

void Analysis::finish(const Execution& execution) { play_up_to(kMostTrials, execution); }

void Analysis::play_up_to(std::int64_t trials, const Execution& execution) {
  if (plan_) {
    StopRule rule = stop_rule(plan_->settings);
    rule.trials = std::min(rule.trials, trials);
    roll_out(plan_->job, {&plan_->comparison(), 1}, rule, execution, &plan_->runners);
  }
}

Progress Analysis::progress() const {
  if (!plan_) {
    return {};
  }
  const std::int64_t played = plan_->comparison().totals().most_trials();
  return {.done = played,
          .total = finished() ? played : expected_trials(plan_->comparison(), plan_->settings)};
}

Result Analysis::result() const& { return plan_ ? plan_->result() : searched_; }

Result Analysis::result() && { return plan_ ? plan_->result() : std::move(searched_); }

Shard Analysis::next_trials() const {
  if (!plan_) {
    return {};
  }
  Round round = next_round(plan_->comparison(), stop_rule(plan_->settings));
  return {.first = round.first, .count = round.count, .starts = std::move(round.starts)};
}

std::vector<std::int64_t> Analysis::play(const Shard& shard, const Execution& execution) const {
  if (!plan_) {
    return {};
  }
  Comparison apart = plan_->comparison();
  const std::span<std::int64_t> sums = apart.totals().cells();
  std::ranges::fill(sums, 0);
  const Round round{.first = shard.first, .count = shard.count, .starts = shard.starts};
  play_rounds(plan_->job, {&apart, 1}, {&round, 1}, execution, &plan_->runners);
  return {sums.begin(), sums.end()};
}

void Analysis::add(std::span<const std::int64_t> sums) {
  const auto cells = plan_ ? plan_->comparison().totals().cells() : std::span<std::int64_t>();
  if (cells.size() != sums.size()) {
    throw InvalidArgument("other_sums", "these are the sums of another rollout");
  }
  std::ranges::transform(cells, sums, cells.begin(), std::plus());
}

}  // namespace nardy
