// The kernels in plain C++: the definition of what every other tier must compute.
#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <utility>

#include "eval/kernels/kernels.hpp"
#include "rules/dice.hpp"
#include "rules/points.hpp"

namespace nardy {
namespace {

Point lowest_bit(PointSet points) { return lowest(points); }

}  // namespace
}  // namespace nardy

#include "eval/kernels/play_scores.hpp"

namespace nardy {
namespace {

constexpr std::int16_t positive(std::int16_t value) { return std::max<std::int16_t>(value, 0); }

void add_row(const std::int16_t* weights, int width, int times, std::int16_t* sums) {
  const auto factor = static_cast<std::int16_t>(times);
  for (int i = 0; i < width; ++i) {
    sums[i] = static_cast<std::int16_t>(sums[i] + (factor * weights[i]));
  }
}

void update(const SparseLayer& layer, const Update& side) {
  if (side.afresh) {
    std::fill_n(side.before, layer.inputs, 0);
    std::copy_n(layer.biases, layer.width, side.sums);
  }
  for (std::ptrdiff_t input = 0; input < layer.inputs; ++input) {
    const int amount = side.now[input] - std::exchange(side.before[input], side.now[input]);
    for (std::ptrdiff_t first = 0; amount != 0 && first < layer.width; first += kFirstTile) {
      add_row(layer.rows + (first * layer.inputs) + (input * kFirstTile), kFirstTile, amount,
              side.sums + first);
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

void activate(const SparseLayer& layer, const Update* updates, int sides, int boards,
              std::int16_t* units) {
  constexpr std::ptrdiff_t kRun = kFirstTile / 2;
  for (int board = 0; board < boards; ++board, updates += sides) {
    std::for_each_n(updates, sides, [&](const Update& side) { update(layer, side); });
    for (const std::ptrdiff_t half : {0, 1}) {
      for (std::ptrdiff_t first = 0; first < layer.width; first += kFirstTile, units += kRun) {
        const std::int16_t* const mine = updates[0].sums + first + (half * kRun);
        if (sides == 1) {
          std::copy_n(mine, kRun, units);
        } else {
          std::transform(mine, mine + kRun, updates[1].sums + first + ((1 - half) * kRun), units,
                         [](int own, int other) { return squared(saturated(2 * (own + other))); });
        }
      }
    }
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

/// The pruning network's first-layer sums.
class Hidden {
 public:
  explicit Hidden(const std::int16_t* sums) { std::copy_n(sums, kPruningWidth, sums_.begin()); }

  void apply(RowSwap swap) {
    add_row(swap.removed, kPruningWidth, -1, sums_.data());
    add_row(swap.added, kPruningWidth, 1, sums_.data());
  }

  [[nodiscard]] std::int32_t score_after(RowSwap swap, const std::int16_t* output) const {
    Hidden after = *this;
    after.apply(swap);
    std::uint32_t total = 0;
    for (int i = 0; i < kPruningWidth; ++i) {
      total += positive(after.sums_[i]) * output[i];
    }
    return static_cast<std::int32_t>(total);
  }

 private:
  std::array<std::int16_t, kPruningWidth> sums_;
};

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
                               .activate = activate,
                               .propagate = propagate,
                               .score = score_plays<Hidden>,
                               .threats = portable_threats,
                               .sides_at_once = 0,
                               .encode = nullptr};

}  // namespace nardy
