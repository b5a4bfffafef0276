// Points of a side's own track, and sets of them as bit masks.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace nardy {

/// 1 to 24 on the board, kOff once borne off, kBar after a hit.
using Point = int;

/// Bit p stands for point p.
using PointSet = std::uint32_t;

inline constexpr Point kOff = 0;
inline constexpr Point kHomeEdge = 6;
inline constexpr Point kHead = 24;
inline constexpr Point kBar = 25;
inline constexpr int kColumns = 26;
inline constexpr int kMaxCheckers = 15;

constexpr PointSet only(Point point) { return PointSet{1} << point; }
constexpr PointSet below(Point point) { return only(point) - 1; }
constexpr PointSet between(Point low, Point high) { return below(high + 1) & ~below(low); }
constexpr bool contains(PointSet set, Point point) { return ((set >> point) & 1U) != 0; }

inline constexpr PointSet kTrack = between(1, kHead);
inline constexpr PointSet kHome = between(1, kHomeEdge);

/// The set must not be empty.
constexpr Point lowest(PointSet set) { return std::countr_zero(set); }

/// kOff for the empty set.
constexpr Point highest(PointSet set) { return 31 - std::countl_zero(set | 1U); }

/// The size of each byte of a set, in that byte.
constexpr std::uint32_t byte_sizes(PointSet set) {
  set -= (set >> 1) & 0x55555555U;
  set = (set & 0x33333333U) + ((set >> 2) & 0x33333333U);
  return (set + (set >> 4)) & 0x0F0F0F0FU;
}

constexpr int size_of(PointSet set) {
#if defined(__POPCNT__) || defined(__aarch64__)
  return std::popcount(set);
#else
  // Baseline x86-64 has no POPCNT, and std::popcount would be a library call.
  return static_cast<int>((byte_sizes(set) * 0x01010101U) >> 24);
#endif
}

inline constexpr auto kMembersOfByte = [] {
  std::array<std::array<std::uint8_t, 8>, 256> members{};
  for (PointSet byte = 0; byte < members.size(); ++byte) {
    std::size_t place = 0;
    for (PointSet rest = byte; rest != 0; rest &= rest - 1) {
      members[byte][place++] = static_cast<std::uint8_t>(lowest(rest));
    }
  }
  return members;
}();

/// The member with `place` members below it, found without a branch. There must be one.
constexpr Point nth(PointSet set, int place) {
  const std::uint32_t running = byte_sizes(set) * 0x01010101U;
  const std::uint32_t beyond = (running + ((127U - place) * 0x01010101U)) & 0x80808080U;
  const int shift = std::countr_zero(beyond) - 7;
  const std::uint32_t before = ((running << 8) >> shift) & 0xFFU;
  return shift + kMembersOfByte[(set >> shift) & 0xFFU][place - before];
}

/// The lowest point of every run of six in `set`.
constexpr PointSet runs_of_six(PointSet set) {
  const PointSet pairs = set & (set >> 1);
  return pairs & (pairs >> 2) & (pairs >> 4);
}

/// The members of a set in rising order: `for (Point point : Each(set))`.
class Each {
 public:
  constexpr explicit Each(PointSet set) : rest_(set) {}

  [[nodiscard]] constexpr Each begin() const { return *this; }
  [[nodiscard]] static constexpr Each end() { return Each(0); }
  constexpr Point operator*() const { return lowest(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const Each&) const = default;

 private:
  PointSet rest_;
};

}  // namespace nardy
