#include "rollout/batch.hpp"

#include <array>

namespace nardy {
namespace {

/// FNV-1a, with a step for each field.
std::int64_t fingerprint(const Contest& contest) {
  std::uint64_t hash = 0xcbf29ce484222325;
  const auto mix = [&](auto... fields) {
    ((hash = (hash ^ static_cast<std::uint64_t>(fields)) * 0x100000001b3), ...);
  };
  const Stakes& stakes = contest.stakes;
  mix(stakes.has_cube, stakes.owner, stakes.crawford, stakes.jacoby, stakes.beavers, stakes.cube,
      stakes.my_away, stakes.their_away);
  for (const Start& start : contest.starts) {
    std::array<std::uint8_t, kBoardBytes> counts{};
    start.board.to_array(counts.data());
    for (const std::uint8_t count : counts) {
      mix(count);
    }
    mix(start.opponent_on_roll, start.cube);
  }
  return static_cast<std::int64_t>(hash);
}

}  // namespace

Slate::Slate(const std::vector<Job>& jobs) {
  for (const Job& job : jobs) {
    groups_.push_back({.job = job, .contests = {}});
  }
}

void Slate::enter(std::size_t job, Contest contest) {
  std::vector<Contest>& contests = groups_.at(job).contests;
  contests.push_back(std::move(contest));
  places_.push_back({.group = job, .index = contests.size() - 1});
}

void Slate::play(std::span<const Round> rounds, const Execution& execution) {
  std::vector<std::vector<Round>> by_group(groups_.size());
  for (std::size_t i = 0; i < size(); ++i) {
    by_group[places_[i].group].push_back(rounds[i]);
  }
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    if (!by_group[i].empty()) {
      play_rounds(groups_[i].job, groups_[i].contests, by_group[i], execution);
    }
  }
}

void Slate::roll_out(const StopRule& rule, const Execution& execution) {
  for (auto& [job, contests] : groups_) {
    nardy::roll_out(job, contests, rule, execution);
  }
}

std::vector<std::int64_t> Slate::sums() const {
  std::vector<std::int64_t> sums;
  for (std::size_t i = 0; i < size(); ++i) {
    const auto cells = (*this)[i].totals.cells();
    sums.push_back(fingerprint((*this)[i]));
    sums.insert(sums.end(), cells.begin(), cells.end());
  }
  return sums;
}

bool Slate::merge(std::size_t first, std::span<const std::int64_t> sums) {
  std::size_t last = first;
  std::size_t end = 0;
  for (; last < size() && end < sums.size(); ++last) {
    if (sums[end] != fingerprint((*this)[last])) {
      return false;
    }
    end += 1 + (*this)[last].totals.cells().size();
  }
  if (end != sums.size()) {
    return false;
  }
  auto next = sums.begin();
  for (std::size_t i = first; i < last; ++i) {
    ++next;
    for (std::int64_t& cell : groups_[places_[i].group].contests[places_[i].index].totals.cells()) {
      cell += *next++;
    }
  }
  return true;
}

}  // namespace nardy
