// The sums of a rollout, in integers, so that they add up the same in any order.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "eval/chances.hpp"

namespace nardy {

/// One trial's result, in fixed point. With its luck removed, a chance may lie outside 0 to 1.
struct Score {
  std::array<std::int64_t, kChanceCount> chances{};
  std::int64_t equity = 0;

  static Score of(const std::array<double, kChanceCount>& chances, double equity);
};

/// A mean and its standard error.
struct Mean {
  double value = 0;
  double error = 0;
};

/// The sums for some starts that are rolled out on the same dice, and for each pair of them.
///
/// This is the whole state of a rollout. The totals of two ranges of trials merge by adding their
/// cells, and a start that was dropped is one with fewer trials than the rest.
class Totals {
 public:
  explicit Totals(std::size_t starts) : starts_(starts), cells_(cells_for(starts)) {}
  static std::size_t cells_for(std::size_t starts);

  [[nodiscard]] std::size_t starts() const { return starts_; }
  [[nodiscard]] std::span<std::int64_t> cells() { return cells_; }
  [[nodiscard]] std::span<const std::int64_t> cells() const { return cells_; }

  /// Adds one trial of the starts in `played`, which is in rising order.
  void add(std::span<const std::size_t> played, const Score* scores);

  [[nodiscard]] std::int64_t trials(std::size_t start) const;
  [[nodiscard]] std::int64_t most_trials() const;
  [[nodiscard]] std::array<double, kChanceCount> chances(std::size_t start) const;
  [[nodiscard]] Mean equity(std::size_t start) const;

  /// How much better `first` did than `second`, over the trials that they share.
  [[nodiscard]] Mean lead(std::size_t first, std::size_t second) const;

 private:
  [[nodiscard]] std::size_t pair_cell(std::size_t low, std::size_t high) const;

  std::size_t starts_;
  std::vector<std::int64_t> cells_;
};

}  // namespace nardy
