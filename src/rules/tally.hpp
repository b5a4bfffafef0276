// A side's counts as a few wide words, so that a whole play is a handful of additions.
//
// Changing one byte in memory and then copying the side would make the copy wait for the store.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "rules/board.hpp"
#include "rules/play.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace nardy {

/// The counts and the pips of a Side, or a change to them. A sum is exact even where a term
/// borrows from a neighbouring byte, provided that no count ends below zero.
class Tally {
 public:
  constexpr Tally() = default;
  explicit Tally(const Side& side) { std::memcpy(words_.data(), &side, sizeof words_); }

#if defined(__SSE2__)
  Tally(__m128i low, __m128i high) { set_halves(low, high); }
#endif

  /// The change that moving one checker makes.
  static constexpr Tally of_move(Point from, Point to) {
    Tally change;
    change.add_at(from, -1);
    change.add_at(to, 1);
    change.add_at(offsetof(Side, pips), to - from);
    return change;
  }

  Tally operator+(const Tally& other) const {
    Tally sum;
#if defined(__SSE2__)
    sum.set_halves(_mm_add_epi32(half(0), other.half(0)), _mm_add_epi32(half(1), other.half(1)));
#else
    for (std::size_t word = 0; word < words_.size(); ++word) {
      sum.words_[word] = words_[word] + other.words_[word];
    }
#endif
    return sum;
  }

  /// The points, and the bar, that hold more than `count` checkers.
  [[nodiscard]] PointSet more_than(int count) const {
    PointSet points = 0;
#if defined(__SSE2__)
    const __m128i limit = _mm_set1_epi8(static_cast<char>(count));
    points = _mm_movemask_epi8(_mm_cmpgt_epi8(half(0), limit)) |
             (static_cast<PointSet>(_mm_movemask_epi8(_mm_cmpgt_epi8(half(1), limit))) << 16);
#else
    constexpr std::uint64_t kEveryByte = 0x0101010101010101U;
    for (std::size_t word = 0; word < words_.size(); word += 2) {
      const std::uint64_t bytes = words_[word] | (std::uint64_t{words_[word + 1]} << 32);
      const std::uint64_t flags = ((bytes + (kEveryByte * (127 - count))) >> 7) & kEveryByte;
      points |= static_cast<PointSet>((flags * 0x0102040810204080U) >> 56) << (4 * word);
    }
#endif
    return points & between(1, kBar);
  }

  [[nodiscard]] Side side() const {
    Side side;
    std::memcpy(static_cast<void*>(&side), words_.data(), sizeof words_);
#if defined(__SSE2__)
    // One wide store, which a copy of the side can read at once.
    _mm_store_si128(
        reinterpret_cast<__m128i*>(&side.occupied),
        _mm_set_epi32(0, 0, static_cast<int>(more_than(1)), static_cast<int>(more_than(0))));
#else
    side.occupied = more_than(0);
    side.stacked = more_than(1);
#endif
    return side;
  }

 private:
  static_assert(std::endian::native == std::endian::little);
  static_assert(offsetof(Side, pips) == kColumns && offsetof(Side, occupied) == 32);

  constexpr void add_at(std::size_t byte, int amount) {
    words_[byte / 4] += static_cast<std::uint32_t>(amount) << (8 * (byte % 4));
  }

#if defined(__SSE2__)
  [[nodiscard]] __m128i half(int index) const {
    return _mm_load_si128(reinterpret_cast<const __m128i*>(words_.data()) + index);
  }
  void set_halves(__m128i low, __m128i high) {
    _mm_store_si128(reinterpret_cast<__m128i*>(words_.data()), low);
    _mm_store_si128(reinterpret_cast<__m128i*>(words_.data()) + 1, high);
  }
#endif

  alignas(16) std::array<std::uint32_t, 8> words_{};  // The last one is padding.
};

/// The change that a step makes, by its byte in a Play. The byte of no step changes nothing.
inline constexpr auto kStepChanges = [] {
  std::array<Tally, 256> changes{};
  for (int die = 1; die <= 6; ++die) {
    for (Point from = 1; from <= kBar; ++from) {
      const Step step{.from = from, .die = die};
      changes[Play::none().then(step).bits()] = Tally::of_move(from, step.to());
    }
  }
  return changes;
}();

/// The change to a side that is hit, by the point. kOff stands for no hit.
inline constexpr auto kHitChanges = [] {
  std::array<Tally, kColumns> changes{};
  for (Point point = 1; point < kBar; ++point) {
    changes[point] = Tally::of_move(point, kBar);
  }
  return changes;
}();

inline Tally change_of(Step step) { return kStepChanges[Play::none().then(step).bits()]; }

inline Tally change_of(Play play) {
  const auto step = [&](int index) { return kStepChanges[(play.bits() >> (8 * index)) & 0xFFU]; };
  return (step(0) + step(1)) + (step(2) + step(3));
}

}  // namespace nardy
