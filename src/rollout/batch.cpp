#include "rollout/batch.hpp"

#include <algorithm>
#include <array>

namespace nardy {
namespace {

/// FNV-1a, with a step for each field.
std::int64_t fingerprint(const Comparison& comparison) {
  std::uint64_t hash = 0xcbf29ce484222325;
  const auto mix = [&](auto... fields) {
    ((hash = (hash ^ static_cast<std::uint64_t>(fields)) * 0x100000001b3), ...);
  };
  const CubeInfo& stakes = comparison.stakes();
  mix(stakes.has_cube, stakes.owner, stakes.crawford, stakes.jacoby, stakes.beavers, stakes.cube,
      stakes.my_away, stakes.their_away);
  for (const Candidate& start : comparison.starts()) {
    std::array<std::uint8_t, kBoardBytes> counts{};
    start.board.to_array(counts.data());
    for (const std::uint8_t count : counts) {
      mix(count);
    }
    mix(start.opponent_on_roll, start.cube);
  }
  if (stakes.limit != 0 || comparison.dice_offset() != 0) {
    mix(stakes.limit, comparison.dice_offset());
  }
  return static_cast<std::int64_t>(hash);
}

}  // namespace

RolloutBatch::RolloutBatch(const std::vector<Job>& jobs) {
  for (const Job& job : jobs) {
    groups_.push_back({.job = job, .comparisons = {}});
  }
}

std::size_t RolloutBatch::job_under(const Rules& rules) const {
  const auto rules_of = [](const Group& group) { return group.job.rules; };
  return std::ranges::find(groups_, rules, rules_of) - groups_.begin();
}

void RolloutBatch::enter(Entry entry) {
  auto& [job, comparisons] = groups_.at(entry.job);
  comparisons.emplace_back(job, cube_info(entry.stakes), entry.candidates, entry.dice);
  places_.push_back({.entry = std::move(entry), .index = comparisons.size() - 1});
}

void RolloutBatch::play(std::span<const Round> rounds, const Execution& execution) {
  std::vector<std::vector<Round>> by_group(groups_.size());
  for (std::size_t i = 0; i < size(); ++i) {
    by_group[places_[i].entry.job].push_back(rounds[i]);
  }
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    if (!by_group[i].empty()) {
      play_rounds(groups_[i].job, groups_[i].comparisons, by_group[i], execution);
    }
  }
}

void RolloutBatch::roll_out(const StopRule& rule, const Execution& execution) {
  for (auto& [job, comparisons] : groups_) {
    nardy::roll_out(job, comparisons, rule, execution);
  }
}

std::vector<std::int64_t> RolloutBatch::sums(std::size_t first, std::size_t last) const {
  std::vector<std::int64_t> sums;
  for (std::size_t i = first; i < last; ++i) {
    const auto cells = (*this)[i].totals().cells();
    sums.push_back(fingerprint((*this)[i]));
    sums.insert(sums.end(), cells.begin(), cells.end());
  }
  return sums;
}

bool RolloutBatch::merge(std::size_t first, std::span<const std::int64_t> sums) {
  std::size_t last = first;
  std::size_t end = 0;
  for (; last < size() && end < sums.size(); ++last) {
    if (sums[end] != fingerprint((*this)[last])) {
      return false;
    }
    end += 1 + (*this)[last].totals().cells().size();
  }
  if (end != sums.size()) {
    return false;
  }
  auto next = sums.begin();
  for (std::size_t i = first; i < last; ++i) {
    ++next;
    for (std::int64_t& cell :
         groups_[places_[i].entry.job].comparisons[places_[i].index].totals().cells()) {
      cell += *next++;
    }
  }
  return true;
}

}  // namespace nardy
