// How many throws hit a point or get a checker away, and how crowded six points are.
#pragma once

#include <array>
#include <cstdint>

#include "rules/dice.hpp"
#include "rules/points.hpp"

namespace nardy {

constexpr int among_six_below(PointSet set, Point point) {
  return size_of(((set << kFaces) >> point) & below(kFaces));
}

namespace detail {

/// For each eight points in a row, a byte each: 255 for the members of a set.
inline constexpr auto kByteMasks = [] {
  std::array<std::uint64_t, 256> masks{};
  for (PointSet set = 0; set < masks.size(); ++set) {
    for (const Point point : Each(set)) {
      masks[set] |= std::uint64_t{0xFF} << (8 * point);
    }
  }
  return masks;
}();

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

/// A byte for each point of the track, from 1 up, eight to a word.
using PointBytes = std::array<std::uint64_t, 3>;

/// For each `wanted` point p, how many of the bits p to p + 5 are set. The other bytes are 0.
constexpr PointBytes count_sixes(PointSet bits, PointSet wanted) {
  constexpr std::uint64_t kEachByte = 0x0101010101010101U;
  const auto bytes = [](PointSet set, int first) {
    return detail::kByteMasks[(set >> first) & 255];
  };
  PointBytes counts{};
  for (int word = 0; word < 3; ++word) {
    // A count is the one before it, with one bit come in and one gone out.
    const Point first = 1 + (8 * word);
    const std::uint64_t changes =
        (bytes(bits, first + 5) & kEachByte) - (bytes(bits, first - 1) & kEachByte);
    const auto before = static_cast<std::uint64_t>(size_of(bits & between(first - 1, first + 4)));
    counts[word] = ((before + changes) * kEachByte) & bytes(wanted, first);
  }
  return counts;
}

constexpr PointBytes count_six_below(PointSet set, PointSet wanted) {
  return count_sixes(set << kFaces, wanted);
}

constexpr PointBytes count_six_above(PointSet set, PointSet wanted) {
  return count_sixes(set >> 1, wanted);
}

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
