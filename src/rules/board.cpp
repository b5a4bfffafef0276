#include "rules/board.hpp"

#include <bit>

#include "rules/tally.hpp"

namespace nardy {

#if defined(__SSE2__)
// NOLINTBEGIN(portability-simd-intrinsics)
Side Side::from_counts(const std::uint8_t* counts) {
  const auto load = [](const void* from) {
    return _mm_loadu_si128(static_cast<const __m128i*>(from));
  };
  const __m128i low = load(counts);
  const __m128i high = _mm_srli_si128(load(counts + kColumns - 16), 32 - kColumns);
  const auto pips_from = [](__m128i bytes, std::int16_t first) {
    const __m128i zero = _mm_setzero_si128();
    const __m128i points =
        _mm_add_epi16(_mm_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7), _mm_set1_epi16(first));
    return _mm_add_epi32(
        _mm_madd_epi16(_mm_unpacklo_epi8(bytes, zero), points),
        _mm_madd_epi16(_mm_unpackhi_epi8(bytes, zero), _mm_add_epi16(points, _mm_set1_epi16(8))));
  };
  __m128i pips = _mm_add_epi32(pips_from(low, 0), pips_from(high, 16));
  pips = _mm_add_epi32(pips, _mm_srli_si128(pips, 8));
  pips = _mm_add_epi32(pips, _mm_srli_si128(pips, 4));
  return Tally(low, _mm_or_si128(high, _mm_slli_si128(_mm_cvtsi32_si128(_mm_cvtsi128_si32(pips)),
                                                      kColumns - 16)))
      .side();
}
// NOLINTEND(portability-simd-intrinsics)
#else
namespace {

static_assert(std::endian::native == std::endian::little, "counts are read eight at a time");

constexpr std::uint64_t kEveryByte = 0x0101010101010101U;

/// Bit i is set when byte i of `word` is at least `threshold`. The bytes must be under 128.
constexpr PointSet at_least(std::uint64_t word, std::uint64_t threshold) {
  const std::uint64_t flags = ((word + (kEveryByte * (128 - threshold))) >> 7) & kEveryByte;
  return static_cast<PointSet>((flags * 0x0102040810204080U) >> 56);
}

}  // namespace

Side Side::from_counts(const std::uint8_t* counts) {
  Side side;
  std::memcpy(side.count.data(), counts, kColumns);
  side.occupied = static_cast<PointSet>(counts[kBar] > 0) << kBar;
  side.stacked = static_cast<PointSet>(counts[kBar] > 1) << kBar;
  std::uint64_t pips = std::uint64_t{kBar} * counts[kBar];
  for (Point first = 1; first < kBar; first += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, counts + first, sizeof word);
    side.occupied |= at_least(word, 1) << first;
    side.stacked |= at_least(word, 2) << first;
    // The top byte of a product sums the bytes, each times its weight; 15 checkers never carry.
    pips += (first * ((word * kEveryByte) >> 56)) + ((word * 0x0001020304050607U) >> 56);
  }
  side.pips = static_cast<std::uint16_t>(pips);
  return side;
}
#endif

}  // namespace nardy
