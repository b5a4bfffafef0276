// Where the checkers stand. Each side is kept in its own numbering.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <cstring>

#include "rules/points.hpp"

namespace nardy {

using Counts = std::array<std::uint8_t, kColumns>;

/// One side's checkers. The masks and the pip count follow from `count`, and never hold kOff.
struct Side {
  Counts count{};
  std::uint16_t pips = 0;
  alignas(16) PointSet occupied = 0;
  PointSet stacked = 0;  ///< Points with two checkers or more.

  /// Reads kColumns counts, unchecked.
  static Side from_counts(const std::uint8_t* counts);

  [[nodiscard]] constexpr int off() const { return count[kOff]; }
  [[nodiscard]] constexpr bool finished() const { return occupied == 0; }
  [[nodiscard]] constexpr bool all_home() const { return (occupied & ~kHome) == 0; }
  [[nodiscard]] constexpr PointSet blots() const { return occupied & ~stacked; }
  [[nodiscard]] constexpr Point rearmost() const { return highest(occupied); }

  constexpr void move(Point from, Point to) {
    assert(from != kOff && count[from] > 0);
    const int left = --count[from];
    occupied &= ~(static_cast<PointSet>(left == 0) << from);
    stacked &= ~(static_cast<PointSet>(left == 1) << from);
    ++count[to];
    const PointSet landing = only(to) & ~only(kOff);
    stacked |= occupied & landing;
    occupied |= landing;
    pips = static_cast<std::uint16_t>(pips + to - from);
  }

  bool operator==(const Side& other) const { return count == other.count; }
};

/// The size of a board array: uint8[2][26], the side on roll first.
inline constexpr int kBoardBytes = 2 * kColumns;

struct Board {
  Side mine;  ///< The side on roll.
  Side theirs;

  /// Reads a board array, unchecked; checked_board() is for untrusted ones.
  static Board from_array(const std::uint8_t* array) {
    return {.mine = Side::from_counts(array), .theirs = Side::from_counts(array + kColumns)};
  }

  void to_array(std::uint8_t* array) const {
    std::memcpy(array, mine.count.data(), kColumns);
    std::memcpy(array + kColumns, theirs.count.data(), kColumns);
  }

  [[nodiscard]] constexpr Board swapped() const { return {.mine = theirs, .theirs = mine}; }
  [[nodiscard]] constexpr bool finished() const { return mine.finished() || theirs.finished(); }

  bool operator==(const Board&) const = default;
};

}  // namespace nardy
