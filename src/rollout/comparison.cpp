#include "rollout/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "support/random.hpp"

namespace nardy {
namespace {

/// A first cube decision is rolled out unless the player finds a double worse by this much.
constexpr double kClearHold = 0.08;

/// A sample says nothing of outcomes too rare to have come up in it. So no error is stated below
/// what one more trial would do if it were this far from the mean.
double unseen_swing(const Job& job) {
  if (job.behaviour() == Behaviour::kFirst) {
    return 0;
  }
  return job.luck == Luck::kKept ? 2 : 0.25;
}

bool is_exact(const Job& job, const Board& board) {
  return board.finished() ||
         (job.trusts_tables() && with_game(job.rules, [&]<Game G>(const G& game) {
            return Endings<G>::is_solved(game, board);
          }));
}

bool double_is_close(const Job& job, const Node& node) {
  return with_game(job.rules, [&]<Game G>(const G& game) {
    Search<G> search(game, {.model = job.judge.value_or(job.player.model)});
    const CubeValues values = search.assess(node, 0).cube;
    const double unit = search.chooser().cube().scale(node.stakes).unit;
    return values.double_take > values.no_double - (kClearHold * unit) &&
           values.double_pass > values.no_double - (kClearHold * unit);
  });
}

}  // namespace

Comparison::Comparison(const Job& job, const Stakes& stakes,
                       const std::vector<Candidate>& candidates, std::uint64_t dice)
    : stakes_(stakes),
      dice_offset_(dice == 0 ? 0 : scramble(dice) >> 1),
      unseen_swing_(unseen_swing(job)) {
  const bool may_split = job.behaviour() != Behaviour::kFirst && job.player.model;
  for (Candidate start : candidates) {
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

std::int64_t Comparison::trials(std::size_t candidate) const {
  return totals_.trials(candidates_[candidate].start);
}

std::array<double, kChanceCount> Comparison::chances(std::size_t candidate) const {
  return totals_.chances(branch(candidate).start);
}

Comparison::Branch Comparison::branch(std::size_t candidate) const {
  const std::size_t held = candidates_[candidate].start;
  const Mean wait = totals_.equity(held);
  if (!candidates_[candidate].split) {
    return {.start = held, .factor = 1, .equity = wait};
  }
  const bool theirs = starts_[held].opponent_on_roll;
  const double sign = theirs ? -1 : 1;  // To the doubler's view and back.
  Mean take = totals_.equity(held + 1);
  const double beaver = stakes_.may_be_beavered() && sign * take.value < 0 ? 2 : 1;
  take = {.value = beaver * take.value, .error = beaver * take.error};
  if (sign * wait.value >= std::min(sign * take.value, 1.0)) {
    return {.start = held, .factor = 1, .equity = wait};
  }
  if (sign * take.value < 1) {
    return {.start = held + 1, .factor = beaver, .equity = take};
  }
  // A pass is in doubt as far as either other action comes within two errors of it.
  const auto doubt = [&](Mean other) { return other.error - (std::abs(other.value - sign) / 2); };
  return {.start = held + 1,
          .factor = 0,
          .equity = {.value = sign, .error = std::max({doubt(wait), doubt(take), 0.0})}};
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
