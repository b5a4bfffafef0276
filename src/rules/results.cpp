#include "rules/results.hpp"

#include <cstring>

#include "support/prefetch.hpp"

namespace nardy {
namespace {

/// A change to a board array. As with a Tally, a term may borrow from a neighbouring byte.
struct alignas(64) ArrayChange {
  std::array<std::uint64_t, 8> words{};

  constexpr void move(int row, Point from, Point to) {
    const auto checker = [](int byte) { return std::uint64_t{1} << (8 * (byte % 8)); };
    words[((row * kColumns) + from) / 8] -= checker((row * kColumns) + from);
    words[((row * kColumns) + to) / 8] += checker((row * kColumns) + to);
  }
};

#ifdef __GNUC__
using TwoWords [[gnu::vector_size(16)]] = std::uint64_t;
#else
struct TwoWords {
  std::uint64_t low, high;
  TwoWords operator+(TwoWords other) const { return {low + other.low, high + other.high}; }
};
#endif

/// A board array that stays in registers.
class HeldArray {
 public:
  static HeldArray with_sides_swapped(const std::uint8_t* board) {
    const auto both_sides =
        read<std::uint16_t>(board + kBoardBytes - 2) | (read<std::uint64_t>(board) << 16);
    return {read<TwoWords>(board + kColumns),
            TwoWords{read<std::uint64_t>(board + kColumns + 16), both_sides},
            read<TwoWords>(board + 6), read<std::uint32_t>(board + 22)};
  }

  /// Without `Hits`, the change must leave the first side alone.
  template <bool Hits>
  [[nodiscard]] HeldArray with(const ArrayChange& change) const {
    const std::uint64_t* const words = change.words.data();
    return {Hits ? first_ + read<TwoWords>(words) : first_, second_ + read<TwoWords>(words + 2),
            third_ + read<TwoWords>(words + 4), last_ + static_cast<std::uint32_t>(words[6])};
  }

  void write(std::uint8_t* array) const {
    const auto put = [&](auto part, int byte) { std::memcpy(array + byte, &part, sizeof part); };
    put(first_, 0);
    put(second_, 16);
    put(third_, 32);
    put(last_, 48);
  }

 private:
  static_assert(kColumns == 26);

  HeldArray(TwoWords first, TwoWords second, TwoWords third, std::uint32_t last)
      : first_(first), second_(second), third_(third), last_(last) {}

  template <typename T>
  static T read(const void* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
  }

  TwoWords first_;
  TwoWords second_;
  TwoWords third_;
  std::uint32_t last_;
};

constexpr std::uint32_t kHitting = 256;

/// What a step does to an array that has the mover second: by its byte in a Play, plus kHitting if
/// it hits. The byte of no step changes nothing.
constexpr auto kArrayChanges = [] {
  std::array<ArrayChange, 2 * kHitting> changes{};
  for (int die = 1; die <= kFaces; ++die) {
    for (Point from = 1; from <= kBar; ++from) {
      const Step step{.from = from, .die = die};
      const std::uint32_t byte = Play::none().then(step).bits();
      changes[byte].move(1, from, step.to());
      changes[byte + kHitting] = changes[byte];
      changes[byte + kHitting].move(0, Backgammon::facing(step.to()), kBar);
    }
  }
  return changes;
}();

/// No stem has more than `StemSteps`. A missing step changes nothing, so none needs a branch.
template <bool Hits, int StemSteps>
std::uint8_t* write_fans(const std::uint8_t* board, PointSet all_targets, std::span<const Fan> fans,
                         std::uint8_t* rows) {
  const HeldArray before = HeldArray::with_sides_swapped(board);
  for (const auto& [stem, die, sources] : fans) {
    HeldArray shared = before;
    PointSet targets = Hits ? all_targets : 0;
    for (int i = 0; i < StemSteps; ++i) {
      const Play so_far(stem.bits() >> (8 * i));
      const PointSet hit = (only(so_far.last().from) >> so_far.last().die) & targets;
      shared =
          shared.with<Hits>(kArrayChanges[(so_far.bits() & 0xFFU) + (hit != 0 ? kHitting : 0)]);
      targets ^= hit;
    }
    const ArrayChange* const changes =
        &kArrayChanges[Play::none().then({.from = 0, .die = die}).bits()];
    const PointSet hitters = targets << die;
    for (const Point source : Each(sources)) {
      const std::size_t hits = (hitters >> source) & 1U;
      shared.with<Hits>(changes[source + (hits * kHitting)]).write(rows);
      prefetch_ahead(rows);
      rows += kBoardBytes;
    }
  }
  return rows;
}

}  // namespace

std::uint8_t* write_results(const std::uint8_t* board, PointSet targets, std::span<const Fan> fans,
                            std::uint8_t* rows) {
  // All the plays of a roll have as many steps.
  const bool has_long_stems = !fans.empty() && fans[0].stem.size() > 1;
  if (targets != 0) {
    return has_long_stems ? write_fans<true, 3>(board, targets, fans, rows)
                          : write_fans<true, 1>(board, targets, fans, rows);
  }
  return has_long_stems ? write_fans<false, 3>(board, targets, fans, rows)
                        : write_fans<false, 1>(board, targets, fans, rows);
}

}  // namespace nardy
