#include "rollout/totals.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace nardy {
namespace {

constexpr double kUnit = 1 << 20;

/// Bounds a score, so that the square of a difference fits in 63 bits.
constexpr double kLargestEquity = 1024;

/// A series is a sum and a sum of squares. The squares are kept in two parts that never carry.
constexpr std::size_t kSeriesCells = 3;
constexpr int kLowBits = 24;

/// A start has its number of trials, the sums of its chances, and the series of its equity.
constexpr std::size_t kChanceCell = 1;
constexpr std::size_t kEquityCell = kChanceCell + kChanceCount;
constexpr std::size_t kStartCells = kEquityCell + kSeriesCells;

std::int64_t fixed(double value) {
  const double scaled = std::clamp(value, -kLargestEquity, kLargestEquity) * kUnit;
  return static_cast<std::int64_t>(scaled + (scaled < 0 ? -0.5 : 0.5));
}

void add_to_series(std::int64_t* series, std::int64_t value) {
  const std::int64_t square = value * value;
  series[0] += value;
  series[1] += square & ((1 << kLowBits) - 1);
  series[2] += square >> kLowBits;
}

Mean mean_of_series(const std::int64_t* series, std::int64_t trials) {
  const auto count = static_cast<double>(std::max<std::int64_t>(trials, 1));
  const double mean = static_cast<double>(series[0]) / count;
  if (trials < 2) {
    return {.value = mean / kUnit, .error = std::numeric_limits<double>::infinity()};
  }
  const double squares =
      static_cast<double>(series[1]) + (static_cast<double>(series[2]) * (1 << kLowBits));
  const double variance = std::max((squares / count) - (mean * mean), 0.0);
  return {.value = mean / kUnit, .error = std::sqrt(variance / (count - 1)) / kUnit};
}

}  // namespace

Score Score::of(const std::array<double, kChanceCount>& chances, double equity) {
  Score score{.equity = fixed(equity)};
  std::ranges::transform(chances, score.chances.begin(), fixed);
  return score;
}

std::size_t Totals::cells_for(std::size_t starts) {
  return (starts * kStartCells) + (starts * (starts - 1) / 2 * kSeriesCells);
}

std::size_t Totals::pair_cell(std::size_t low, std::size_t high) const {
  return (starts_ * kStartCells) + (((high * (high - 1) / 2) + low) * kSeriesCells);
}

void Totals::add(std::span<const std::size_t> played, const Score* scores) {
  for (std::size_t i = 0; i < played.size(); ++i) {
    std::int64_t* const cells = &cells_[played[i] * kStartCells];
    ++cells[0];
    for (std::size_t chance = 0; chance < kChanceCount; ++chance) {
      cells[kChanceCell + chance] += scores[i].chances[chance];
    }
    add_to_series(cells + kEquityCell, scores[i].equity);
    for (std::size_t j = 0; j < i; ++j) {
      add_to_series(&cells_[pair_cell(played[j], played[i])], scores[j].equity - scores[i].equity);
    }
  }
}

std::int64_t Totals::trials(std::size_t start) const { return cells_[start * kStartCells]; }

std::int64_t Totals::most_trials() const {
  std::int64_t most = 0;
  for (std::size_t start = 0; start < starts_; ++start) {
    most = std::max(most, trials(start));
  }
  return most;
}

std::array<double, kChanceCount> Totals::chances(std::size_t start) const {
  const double total = kUnit * static_cast<double>(std::max<std::int64_t>(trials(start), 1));
  const std::int64_t* const sums = &cells_[(start * kStartCells) + kChanceCell];
  // Removing luck can leave a rare ending just below 0, or above the ending that includes it.
  const auto mean = [&](int chance, double most) {
    return std::clamp(static_cast<double>(sums[chance]) / total, 0.0, most);
  };
  const double win = mean(0, 1);
  const double win_gammon = mean(1, win);
  const double lose_gammon = mean(3, 1 - win);
  return {win, win_gammon, mean(2, win_gammon), lose_gammon, mean(4, lose_gammon)};
}

Mean Totals::equity(std::size_t start) const {
  return mean_of_series(&cells_[(start * kStartCells) + kEquityCell], trials(start));
}

Mean Totals::lead(std::size_t first, std::size_t second) const {
  if (first == second) {
    return {};
  }
  const auto [low, high] = std::minmax(first, second);
  Mean mean = mean_of_series(&cells_[pair_cell(low, high)], std::min(trials(low), trials(high)));
  mean.value *= first == low ? 1 : -1;
  return mean;
}

}  // namespace nardy
