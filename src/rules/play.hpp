// Plays, and the fixed buffer that a generator fills with them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>

#include "rules/points.hpp"

namespace nardy {

/// One checker moved by one die.
struct Step {
  Point from;
  int die;

  [[nodiscard]] constexpr Point to() const { return std::max(from - die, kOff); }
};

/// Up to four steps in an order in which they are legal, a byte each. No steps is a lost turn.
class Play {
 public:
  Play() = default;  // Trivial, so that a buffer of plays costs nothing to make.
  constexpr explicit Play(std::uint32_t bits) : bits_(bits) {}
  static constexpr Play none() { return Play(0); }

  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
  [[nodiscard]] constexpr int size() const {
    return static_cast<int>(bits_ > 0) + static_cast<int>(bits_ > 0xFFU) +
           static_cast<int>(bits_ > 0xFFFFU) + static_cast<int>(bits_ > 0xFFFFFFU);
  }

  [[nodiscard]] constexpr Play then(Step step) const {
    return Play((bits_ << 8) | static_cast<std::uint32_t>((step.die << 5) | step.from));
  }
  [[nodiscard]] constexpr Step last() const {
    return {.from = static_cast<Point>(bits_ & 31U), .die = static_cast<int>((bits_ >> 5) & 7U)};
  }
  [[nodiscard]] constexpr Play without_last() const { return Play(bits_ >> 8); }

  constexpr Step operator[](int index) const {
    return Play(bits_ >> (8 * (size() - 1 - index))).last();
  }

  template <typename Visit>
  constexpr void for_each_step(Visit&& visit) const {
    for (int shift = 8 * (size() - 1); shift >= 0; shift -= 8) {
      visit(Play(bits_ >> shift).last());
    }
  }

  bool operator==(const Play&) const = default;

 private:
  std::uint32_t bits_;
};

/// Plays that differ only in where their last step starts. A lost turn has no stem and no die.
struct Fan {
  Play stem;
  int die;
  PointSet sources;

  [[nodiscard]] constexpr Play play(Point source) const {
    return stem.then({.from = source, .die = die});
  }

  bool operator==(const Fan&) const = default;
};

/// The size of each set of half the columns. Two look-ups beat counting bits without POPCNT.
inline constexpr auto kHalfSetSizes = [] {
  std::array<std::uint8_t, 1 << (kColumns / 2)> sizes{};
  for (std::size_t set = 1; set < sizes.size(); ++set) {
    sizes[set] = static_cast<std::uint8_t>(sizes[set / 2] + (set % 2));
  }
  return sizes;
}();

/// No roll has more results: four steps shared among 15 checkers.
inline constexpr int kMaxPlays = 3060;

/// The legal plays of one roll, each distinct result once.
///
/// They stay folded into fans, so counting them or drawing one never lists them all, and whoever
/// does visit them all can share the work on each stem.
class PlayList {
 public:
  // NOLINTNEXTLINE(*-member-init, modernize-use-equals-default): the buffer is left unfilled.
  PlayList() {}

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::span<const Fan> fans() const { return {fans_.data(), fan_count_}; }

  void clear() {
    fan_count_ = 0;
    size_ = 0;
  }

  void add(Fan fan) {
    assert(fan_count_ < fans_.size());
    fans_[fan_count_] = fan;
    starts_[fan_count_] = static_cast<std::uint16_t>(size_);
    fan_count_ += static_cast<std::size_t>(fan.sources != 0);
    size_ += kHalfSetSizes[fan.sources % kHalfSetSizes.size()] +
             kHalfSetSizes[fan.sources / kHalfSetSizes.size()];
  }

  void add(Play play) {
    add({.stem = play.without_last(), .die = play.last().die, .sources = only(play.last().from)});
  }

  /// A binary search with no branch on the index, which is often a random one.
  Play operator[](int index) const {
    assert(index < size_);
    std::size_t fan = 0;
    for (std::size_t rest = fan_count_; rest > 1; rest -= rest / 2) {
      const std::size_t middle = fan + (rest / 2);
      fan = starts_[middle] <= index ? middle : fan;
    }
    return fans_[fan].play(nth(fans_[fan].sources, index - starts_[fan]));
  }

  template <typename Visit>
  void for_each(Visit&& visit) const {
    for (const Fan& fan : fans()) {
      for (const Point source : Each(fan.sources)) {
        visit(fan.play(source));
      }
    }
  }

 private:
  std::size_t fan_count_ = 0;
  int size_ = 0;
  std::array<std::uint16_t, kMaxPlays + 1> starts_;  // The index of each fan's first play.
  std::array<Fan, kMaxPlays + 1> fans_;  // add() writes an empty fan before dropping it.
};

}  // namespace nardy
