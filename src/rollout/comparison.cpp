#include "rollout/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "eval/endings/endings.hpp"
#include "search/search.hpp"
#include "support/random.hpp"

namespace nardy {
namespace {

/// A first cube decision is rolled out unless the player finds a double worse by this much.
constexpr double kClearHold = 0.08;

/// A sample may have missed a rare outcome. So a standard error is never less than the shift that
/// one more trial, this far from the mean, would cause.
double unseen_swing(const Job& job) { return job.luck == Luck::kKept ? 2 : 0.25; }

bool is_exact(const Job& job, const Board& board) {
  return board.finished() ||
         (job.trusts_tables() && !job.bars_doubles(0) && is_solved(job.rules, board));
}

bool double_is_close(const Job& job, const Node& node) {
  Search search(job.rules, {.model = job.judge.value_or(job.player.model)});
  const CubeValues values = search.assess(node, 0).cube;
  const double unit = search.chooser().cube().scale(node.stakes).unit;
  return values.double_take > values.no_double - (kClearHold * unit) &&
         values.double_pass > values.no_double - (kClearHold * unit);
}

}  // namespace

Comparison::Comparison(const Job& job, const CubeInfo& stakes,
                       const std::vector<Candidate>& candidates, std::uint64_t dice)
    : stakes_(stakes),
      dice_offset_(dice == 0 ? 0 : scramble(dice) >> 1),
      unseen_swing_(unseen_swing(job)),
      plays_matches_(job.opponent && stakes.is_match()) {
  const bool may_split = methods_of(job.behaviour()).studies_cube && job.player.model;
  for (Candidate start : candidates) {
    start.cube = job.opening && stakes.has_cube ? FirstCube::kHeld : start.cube;
    const Node node{.board = start.board,
                    .stakes = start.opponent_on_roll ? stakes.swapped() : stakes};
    const bool exact = is_exact(job, start.board);
    const bool split = may_split && !exact && start.cube == FirstCube::kOpen &&
                       node.stakes.may_double() && double_is_close(job, node);
    candidates_.push_back({.start = starts_.size(), .split = split, .exact = exact});
    if (split) {
      start.cube = FirstCube::kHeld;
      starts_.push_back(start);
      start.cube = FirstCube::kDoubled;
    }
    starts_.push_back(start);
  }
  totals_ = Totals(starts_.size());
}

std::size_t Comparison::candidate_of(std::size_t start) const {
  return std::ranges::upper_bound(candidates_, start, {}, &Entry::start) - candidates_.begin() - 1;
}

std::int64_t Comparison::trials(std::size_t candidate) const {
  return totals_.trials(branch(candidate).start);
}

std::array<double, kChanceCount> Comparison::chances(std::size_t candidate) const {
  return totals_.chances(branch(candidate).start);
}

Comparison::Actions Comparison::actions(std::size_t held) const {
  const double sign = starts_[held].opponent_on_roll ? -1 : 1;
  const Mean wait = totals_.equity(held);
  const Mean take = totals_.equity(held + 1);
  const double beaver = stakes_.may_be_beavered() && sign * take.value < 0 ? 2 : 1;
  return {.sign = sign,
          .beaver = beaver,
          .wait = {.value = sign * wait.value, .error = wait.error},
          .take = {.value = sign * beaver * take.value, .error = beaver * take.error}};
}

Comparison::Branch Comparison::branch(std::size_t candidate) const {
  const std::size_t held = candidates_[candidate].start;
  const Branch waiting{.start = held, .factor = 1, .equity = totals_.equity(held)};
  if (!candidates_[candidate].split) {
    return waiting;
  }
  const auto [sign, beaver, wait, take] = actions(held);
  // An action with fewer trials was dropped as beaten.
  const std::int64_t more_held = totals_.trials(held) - totals_.trials(held + 1);
  if (more_held == 0 ? wait.value >= std::min(take.value, 1.0) : more_held > 0) {
    return waiting;
  }
  if (take.value < 1) {
    return {.start = held + 1,
            .factor = beaver,
            .equity = {.value = sign * take.value, .error = take.error}};
  }
  // A pass has an error only if no double or take is within two standard errors of it.
  const auto doubt = [](Mean other) { return other.error - (std::abs(other.value - 1) / 2); };
  return {.start = held + 1,
          .factor = 0,
          .equity = {.value = sign, .error = std::max({doubt(wait), doubt(take), 0.0})}};
}

std::optional<std::size_t> Comparison::beaten_action(std::size_t candidate, double errors) const {
  const std::size_t held = candidates_[candidate].start;
  if (!candidates_[candidate].split || totals_.trials(held) != totals_.trials(held + 1)) {
    return std::nullopt;
  }
  const auto [sign, beaver, wait, take] = actions(held);
  const auto margin = [&](double error) {
    return errors * std::max(error, least_error(candidate));
  };
  const double from_take =
      margin(beaver == 1 ? totals_.lead(held, held + 1).error : wait.error + take.error);
  const double from_pass = margin(wait.error);
  if (wait.value > std::min(take.value + from_take, 1 + from_pass)) {
    return held + 1;
  }
  if (wait.value < std::min(take.value - from_take, 1 - from_pass)) {
    return held;
  }
  return std::nullopt;
}

double Comparison::least_error(std::size_t candidate) const {
  const auto played = static_cast<double>(std::max<std::int64_t>(trials(candidate), 1));
  return candidates_[candidate].exact ? 0 : unseen_swing_ / played;
}

Mean Comparison::equity(std::size_t candidate) const {
  const Mean mean = branch(candidate).equity;
  return {.value = mean.value, .error = std::max(mean.error, least_error(candidate))};
}

Mean Comparison::lead(std::size_t first, std::size_t second) const {
  if (first == second) {
    return {};
  }
  const Branch one = branch(first);
  const Branch other = branch(second);
  const Mean lead = one.factor == 1 && other.factor == 1
                        ? totals_.lead(one.start, other.start)
                        : Mean{.value = one.equity.value - other.equity.value,
                               .error = one.equity.error + other.equity.error};
  return {.value = lead.value,
          .error = std::max({lead.error, least_error(first), least_error(second)})};
}

}  // namespace nardy
