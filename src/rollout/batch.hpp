// Many comparisons under several jobs, with their sums in a form that can be stored and sent.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rollout/rollout.hpp"

namespace nardy {

class RolloutBatch {
 public:
  /// What a comparison is made from.
  struct Entry {
    std::size_t job;
    std::optional<Stakes> stakes{};
    std::vector<Candidate> candidates{};
    std::uint64_t dice = 0;
  };

  explicit RolloutBatch(const std::vector<Job>& jobs);

  /// The index of the job that has these rules. If none has, it is one that enter() refuses.
  [[nodiscard]] std::size_t job_under(const Rules& rules) const;

  void enter(Entry entry);

  [[nodiscard]] std::size_t size() const { return places_.size(); }
  [[nodiscard]] const Comparison& operator[](std::size_t i) const {
    return groups_[places_[i].entry.job].comparisons[places_[i].index];
  }
  [[nodiscard]] const Job& job(std::size_t i) const { return groups_[places_[i].entry.job].job; }
  [[nodiscard]] const Entry& entry(std::size_t i) const { return places_[i].entry; }

  /// play_rounds() and roll_out(), for one job after another.
  void play(std::span<const Round> rounds, const Execution& execution);
  void roll_out(const StopRule& rule, const Execution& execution);

  /// For each of these, a fingerprint of its stakes and starts, and then the cells of its totals.
  /// Checkpoints hold this, so neither part may change without a new version of their format.
  [[nodiscard]] std::vector<std::int64_t> sums(std::size_t first, std::size_t last) const;

  /// Adds the sums() of the comparisons from `first` on, for as many as `sums` holds. If they
  /// belong to other comparisons, it adds nothing and returns false.
  [[nodiscard]] bool merge(std::size_t first, std::span<const std::int64_t> sums);

 private:
  struct Group {
    Job job;
    std::vector<Comparison> comparisons;
  };
  struct Place {
    Entry entry;
    std::size_t index;
  };

  std::vector<Group> groups_;
  std::vector<Place> places_;
};

}  // namespace nardy
