// The kernels in plain C++: the definition of what every other tier must compute.
#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>

#include "eval/kernels/kernels.hpp"
#include "rules/dice.hpp"
#include "rules/points.hpp"

namespace nardy {
namespace {

constexpr std::int16_t positive(std::int16_t value) { return std::max<std::int16_t>(value, 0); }

void add_row(const std::int16_t* rows, int row, int width, int times, std::int16_t* sums) {
  const std::int16_t* const weights = rows + (static_cast<std::ptrdiff_t>(row) * width);
  const auto factor = static_cast<std::int16_t>(times);
  for (int i = 0; i < width; ++i) {
    sums[i] = static_cast<std::int16_t>(sums[i] + (factor * weights[i]));
  }
}

void update(const std::int16_t* rows, int input_count, int width, const std::uint8_t* now,
            std::uint8_t* before, std::int16_t* sums) {
  for (int input = 0; input < input_count; ++input) {
    if (now[input] != before[input]) {
      add_row(rows, input, width, now[input] - before[input], sums);
      before[input] = now[input];
    }
  }
}

std::int16_t saturated(std::int32_t value) {
  using Limits = std::numeric_limits<std::int16_t>;
  return static_cast<std::int16_t>(std::clamp<std::int32_t>(value, Limits::min(), Limits::max()));
}

/// The square of the positive part, over 2^15 and rounded.
std::int16_t squared(std::int16_t value) {
  return static_cast<std::int16_t>(((positive(value) * positive(value)) + (1 << 14)) >> 15);
}

void combine(const std::int16_t* mine, const std::int16_t* theirs, int width, std::int16_t* units) {
  const auto unit = [](std::int32_t sum) { return squared(saturated(2 * sum)); };
  const int half = width / 2;
  for (int i = 0; i < half; ++i) {
    units[i] = unit(mine[i] + theirs[half + i]);
    units[half + i] = unit(mine[half + i] + theirs[i]);
  }
}

template <int Tile>
void dense(const DenseLayer& layer, const std::int16_t* inputs, int count, std::int32_t* outputs) {
  const std::int16_t* weights = layer.weights;
  for (int first = 0; first < layer.width; first += Tile) {
    std::array<std::uint32_t, Tile> sums{};  // Unsigned, so that an overflow is defined.
    std::copy_n(layer.biases + first, Tile, sums.begin());
    for (int i = 0; i < count; i += 2, weights += std::ptrdiff_t{2} * Tile) {
      const std::int16_t even = positive(inputs[i]);
      const std::int16_t odd = positive(inputs[i + 1]);
      if ((even | odd) == 0) {
        continue;
      }
      for (std::ptrdiff_t out = 0; out < Tile; ++out) {
        sums[out] += (even * weights[2 * out]) + (odd * weights[(2 * out) + 1]);
      }
    }
    std::ranges::copy(sums, outputs + first);
  }
}

template <int Tile>
void hidden(const DenseLayer& layer, const std::int16_t* inputs, int count, int shift,
            std::int16_t* units) {
  std::array<std::int32_t, kMaxUpperWidth> sums;
  dense<Tile>(layer, inputs, count, sums.data());
  std::transform(sums.begin(), sums.begin() + layer.width, units,
                 [=](std::int32_t sum) { return saturated(sum >> shift); });
}

void propagate(const UpperLayers& layers, int width, const std::int16_t* sums,
               std::int32_t* logits) {
  std::array<std::int16_t, kMaxUpperWidth> second;
  std::array<std::int16_t, kMaxUpperWidth> third;
  hidden<kSecondTile>(layers.second, sums, width, layers.shift, second.data());
  if (layers.squared) {
    std::transform(second.begin(), second.begin() + layers.second.width, second.begin(), squared);
  }
  hidden<kThirdTile>(layers.third, second.data(), layers.second.width, layers.shift, third.data());
  dense<kOutputTile>(layers.output, third.data(), layers.third.width, logits);
}

void score(const PruningLayers& layers, const std::int16_t* sums, const RowSwap* stem,
           int stem_count, const RowSwap* ends, int end_count, std::int32_t* scores) {
  using Hidden = std::array<std::int16_t, kPruningWidth>;
  const auto apply = [&](RowSwap swap, Hidden& hidden) {
    add_row(layers.rows, swap.removed, kPruningWidth, -1, hidden.data());
    add_row(layers.rows, swap.added, kPruningWidth, 1, hidden.data());
  };
  Hidden shared{};
  std::copy_n(sums, kPruningWidth, shared.begin());
  std::for_each_n(stem, stem_count, [&](RowSwap swap) { apply(swap, shared); });
  for (int end = 0; end < end_count; ++end) {
    Hidden hidden = shared;
    apply(ends[end], hidden);
    std::uint32_t total = 0;
    for (int i = 0; i < kPruningWidth; ++i) {
      total += positive(hidden[i]) * layers.output[i];
    }
    scores[end] = static_cast<std::int32_t>(total);
  }
}

}  // namespace

Threats portable_threats(const Attack& attack) {
  const PointSet on_board = attack.occupied & kTrack;
  // Where each die lands as the first step, and the points that may then move.
  std::array<PointSet, kFaces + 1> first{};
  std::array<PointSet, kFaces + 1> then{};
  for (int die = 1; die <= kFaces; ++die) {
    first[die] = ((attack.waiting > 0 ? only(kBar) : on_board) >> die) & attack.open;
    const PointSet freed = attack.waiting > 1 ? only(kBar) : on_board | first[die];
    then[die] = first[die] != 0 ? freed : 0;
  }

  Threats found{};
  for (const auto [high, low] : kRolls) {
    const PointSet second = ((then[high] >> low) | (then[low] >> high)) & attack.open;
    PointSet landings = first[high] | first[low] | second;
    PointSet paired = first[high] & first[low];
    if (high == low) {
      const PointSet movers = first[high] != 0 ? on_board : 0;
      landings = first[high];
      for (int step = std::max(attack.waiting, 1); step < 4; ++step) {
        landings |= ((movers | landings) >> high) & attack.open;
      }
      paired = attack.waiting > 2 ? 0 : ((movers & attack.stacked) >> high) & attack.open;
    }
    const PointSet hit = landings & attack.targets;
    const PointSet made = (paired | (landings & attack.occupied)) & attack.unmade;
    const int weight = high == low ? 1 : 2;
    found.hits += hit != 0 ? weight : 0;
    found.hits_outside_home += (hit & ~kHome) != 0 ? weight : 0;
    found.double_hits += (hit & (hit - 1)) != 0 ? weight : 0;
    found.pips_taken += weight * highest(hit);
    found.points_made += made != 0 ? weight : 0;
    found.cannot_finish += second == 0 ? weight : 0;
  }
  return found;
}

const Kernels kPortableKernels{.name = "portable",
                               .update = update,
                               .combine = combine,
                               .propagate = propagate,
                               .score = score,
                               .threats = portable_threats,
                               .sides_at_once = 0,
                               .encode = nullptr};

}  // namespace nardy
