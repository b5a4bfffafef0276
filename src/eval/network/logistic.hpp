// The logistic function from a table, because libm's last bit differs between platforms.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace nardy {

/// Logits are fixed-point numbers with this many fraction bits.
inline constexpr int kLogitBits = 22;

namespace detail {

inline constexpr int kLogisticStepBits = 5;
inline constexpr int kLogisticSteps = 16 << kLogisticStepBits;

/// The function at -16, -16 + 1/32, and so on up to 16.
inline constexpr auto kLogistic = [] {
  double growth = 1;  // exp(1/32), by its series
  double term = 1;
  for (int n = 1; n < 12; ++n) {
    term /= n * (1 << kLogisticStepBits);
    growth += term;
  }
  std::array<float, (2 * kLogisticSteps) + 1> table{};
  double odds = 1;
  for (int i = 0; i <= kLogisticSteps; ++i, odds *= growth) {
    table[kLogisticSteps + i] = static_cast<float>(odds / (1 + odds));
    table[kLogisticSteps - i] = static_cast<float>(1 / (1 + odds));
  }
  return table;
}();

}  // namespace detail

constexpr float logistic(std::int32_t logit) {
  constexpr std::int32_t kStep = 1 << (kLogitBits - detail::kLogisticStepBits);
  constexpr std::int32_t kLimit = detail::kLogisticSteps * kStep;
  const std::int32_t offset = std::clamp(logit, -kLimit, kLimit - 1) + kLimit;
  const float low = detail::kLogistic[offset / kStep];
  const float high = detail::kLogistic[(offset / kStep) + 1];
  return low + ((high - low) * (static_cast<float>(offset % kStep) / kStep));
}

}  // namespace nardy
