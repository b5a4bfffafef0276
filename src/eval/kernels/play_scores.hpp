// The pruning network's walk over the plays of a roll, which every tier shares.
//
// It is a kernel so that a fan costs one loop, whose end the processor cannot foresee. As in
// kernels.hpp, it uses no inline function of another file, and so reads the bytes of a Play itself.
// A tier defines lowest_bit() before it includes this.
#pragma once

#include <cstring>

#include "eval/kernels/kernels.hpp"

// NOLINTBEGIN(*-avoid-c-arrays, misc-definitions-in-headers)
namespace nardy {
namespace {

/// A checker's move, as the first-layer rows that it takes away and adds.
struct RowSwap {
  const std::int16_t* removed;
  const std::int16_t* added;
};

/// The rows that checker_input() numbers.
class CheckerRows {
 public:
  static constexpr std::ptrdiff_t kPoints = 26;

  explicit CheckerRows(const std::int16_t* rows) : rows_(rows) {}

  [[nodiscard]] RowSwap moving(const std::uint8_t* counts, std::ptrdiff_t from,
                               std::ptrdiff_t to) const {
    return {.removed = nth(counts[from], from), .added = nth(counts[to] + std::ptrdiff_t{1}, to)};
  }

  [[nodiscard]] RowSwap hitting(std::ptrdiff_t point, int on_bar) const {
    constexpr std::ptrdiff_t kOpponent = 5 * kPoints;
    return {.removed = nth(1, kOpponent + kPoints - 1 - point),
            .added = nth(on_bar + 1, kOpponent + kPoints - 1)};
  }

 private:
  /// Where the rows of the nth checker on a point begin. The fifth and later ones share theirs.
  static constexpr std::int32_t kStep = kPoints * kPruningWidth;
  static constexpr std::int32_t kLast = 4 * kStep;
  static constexpr std::int32_t kPlanes[17]{0,     0,     kStep, 2 * kStep, 3 * kStep, kLast,
                                            kLast, kLast, kLast, kLast,     kLast,     kLast,
                                            kLast, kLast, kLast, kLast,     kLast};

  [[nodiscard]] const std::int16_t* nth(std::ptrdiff_t checker, std::ptrdiff_t point) const {
    return rows_ + kPlanes[checker] + (point * kPruningWidth);
  }

  const std::int16_t* rows_;
};

/// Where a step lands, or 0 if it bears off, found with no branch.
std::ptrdiff_t landing(std::ptrdiff_t from, std::ptrdiff_t die) {
  return (from - die) & -static_cast<std::ptrdiff_t>(from > die);
}

void consider(ScoredPlay play, BestTwo& best) {
  const ScoredPlay exchange = (best.first ^ play) & -static_cast<ScoredPlay>(play > best.first);
  best.first ^= exchange;
  play ^= exchange;
  best.second = play > best.second ? play : best.second;
}

/// `Hidden` is a tier's first-layer sums, with apply(swap) and score_after(swap, output weights).
template <typename Hidden>
[[gnu::flatten]] BestTwo score_plays(const PruningLayers& layers, const PlaysToScore& plays,
                                     ScoredPlay* scored) {
  const CheckerRows rows(layers.rows);
  const std::int16_t* const output = layers.output;
  ScoredPlay* next = scored;
  for (std::size_t i = 0; i < plays.fan_count; ++i) {
    std::uint32_t fan[3];
    std::memcpy(fan, static_cast<const char*>(plays.fans) + (i * sizeof fan), sizeof fan);
    const std::uint32_t stem = fan[0];
    const std::uint32_t die = fan[1];
    const std::uint32_t sources = fan[2];
    std::uint8_t counts[CheckerRows::kPoints];
    std::memcpy(counts, plays.counts, sizeof counts);
    std::uint32_t targets = plays.targets;
    int on_bar = plays.on_bar;

    // A step is a byte, with its die in the top three bits. The first step is the highest.
    Hidden shared(plays.sums);
    const int unused_bits = stem > 0xFFFF ? 8 : (stem > 0xFF ? 16 : 24);
    for (std::uint32_t steps = stem << unused_bits; steps != 0; steps <<= 8) {
      const std::ptrdiff_t from = (steps >> 24) & 31;
      const std::ptrdiff_t to = landing(from, steps >> 29);
      shared.apply(rows.moving(counts, from, to));
      --counts[from];
      ++counts[to];
      if (((targets >> to) & 1U) != 0) {
        shared.apply(rows.hitting(to, on_bar++));
        targets ^= 1U << to;
      }
    }

    const std::uint32_t common_bits = (stem << 8) | (die << 5);
    const auto scored_play = [&](const Hidden& hidden, std::ptrdiff_t from) {
      const RowSwap step = rows.moving(counts, from, landing(from, die));
      return (ScoredPlay{hidden.score_after(step, output)} << 32) | common_bits | from;
    };
    ScoredPlay* place = next;
    for (std::uint32_t rest = sources; rest != 0; rest &= rest - 1) {
      *next++ = scored_play(shared, lowest_bit(rest));
    }
    // A last step that hits is rare enough to be scored again.
    for (std::uint32_t rest = sources & (targets << die); rest != 0; rest &= rest - 1) {
      const std::ptrdiff_t from = lowest_bit(rest);
      while ((*place & 31) != from) {
        ++place;
      }
      Hidden hit = shared;
      hit.apply(rows.hitting(landing(from, die), on_bar));
      *place = scored_play(hit, from);
    }
  }

  BestTwo best{.first = INT64_MIN, .second = INT64_MIN};
  for (; scored != next; ++scored) {
    consider(*scored, best);
  }
  return best;
}

}  // namespace
}  // namespace nardy
// NOLINTEND(*-avoid-c-arrays, misc-definitions-in-headers)
