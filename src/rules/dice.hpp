// A roll of two dice, and the 21 distinct ones.
#pragma once

#include <algorithm>
#include <array>

namespace nardy {

inline constexpr int kFaces = 6;
inline constexpr int kThrows = kFaces * kFaces;

struct Dice {
  int high = 1;
  int low = 1;

  /// Both faces must be 1 to 6; checked_dice() is for untrusted ones.
  static constexpr Dice of(int first, int second) {
    return {.high = std::max(first, second), .low = std::min(first, second)};
  }

  [[nodiscard]] constexpr bool is_double() const { return high == low; }
  [[nodiscard]] constexpr int steps() const { return is_double() ? 4 : 2; }

  /// How many of the 36 throws give this roll.
  [[nodiscard]] constexpr int weight() const { return is_double() ? 1 : 2; }

  /// The place of this roll in kRolls.
  [[nodiscard]] constexpr int index() const { return (high * (high - 1) / 2) + low - 1; }

  bool operator==(const Dice&) const = default;
};

inline constexpr int kRollCount = 21;

inline constexpr std::array<Dice, kRollCount> kRolls = [] {
  std::array<Dice, kRollCount> rolls{};
  for (int high = 1; high <= kFaces; ++high) {
    for (int low = 1; low <= high; ++low) {
      const Dice dice = Dice::of(high, low);
      rolls[dice.index()] = dice;
    }
  }
  return rolls;
}();

}  // namespace nardy
