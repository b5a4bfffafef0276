#include "rules/board.hpp"

#include <bit>

namespace nardy {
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

}  // namespace nardy
