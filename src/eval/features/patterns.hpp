// What masks can tell about a position cheaply: walls, escapes and shots.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "rules/game.hpp"

namespace nardy {

/// The longest run of neighbouring points in a set.
struct Wall {
  int length = 0;
  Point rear = kOff;  ///< Its highest point; of equal walls, that of the highest.
};

constexpr Wall longest_wall(PointSet points) {
  int length = 0;
  PointSet rears = 0;
  for (; points != 0; points &= points << 1) {
    rears = points;
    ++length;
  }
  return {.length = length, .rear = highest(rears)};
}

namespace detail {

inline constexpr int kLookAhead = 2 * kFaces;

/// Indexed by the twelve points ahead of a checker, the nearest in the top bit, set where closed.
inline constexpr auto kEscapes = [] {
  std::array<std::uint8_t, 1U << kLookAhead> table{};
  for (int high = 1; high <= kFaces; ++high) {
    for (int low = 1; low <= high; ++low) {
      const PointSet stops = only(kLookAhead - high) | only(kLookAhead - low);
      const PointSet landing = only(kLookAhead - high - low);
      std::uint8_t* entry = table.data();
      for (PointSet closed = 0; closed < only(kLookAhead); ++closed, ++entry) {
        if ((closed & landing) == 0 && (closed & stops) != stops) {
          *entry += high == low ? 1 : 2;
        }
      }
    }
  }
  return table;
}();

/// Indexed by the twelve points behind a blot, the nearest in the lowest bit, set where a checker
/// is.
inline constexpr auto kShots = [] {
  std::array<std::uint8_t, 1U << kLookAhead> table{};
  for (const Dice dice : kRolls) {
    PointSet distances = only(dice.high) | only(dice.low);
    for (int pairs = 2; pairs <= dice.steps(); ++pairs) {
      distances |= only(dice.high + ((pairs - 1) * dice.low));
    }
    const int weight = dice.weight();
    std::uint8_t* entry = table.data();
    for (PointSet checkers = 0; checkers < (1U << kLookAhead); ++checkers, ++entry) {
      *entry += (checkers & (distances >> 1)) != 0 ? weight : 0;
    }
  }
  return table;
}();

}  // namespace detail

/// Of the 36 throws, those that bring one of `checkers` to `point` from up to twelve points away,
/// were no point closed.
constexpr int shots(Point point, PointSet checkers) {
  return detail::kShots[(checkers >> (point + 1)) & below(detail::kLookAhead)];
}

/// Of the 36 throws, those with which a checker on `point` can play both dice.
constexpr int escapes(Point point, PointSet closed) {
  const std::uint64_t ahead = (std::uint64_t{closed} << detail::kLookAhead) >> point;
  return detail::kEscapes[ahead & below(detail::kLookAhead)];
}

}  // namespace nardy
