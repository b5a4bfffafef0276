// The networks' layers, written once for every instruction set.
//
// A tier's file defines the operations that x86.hpp lists, and then includes this. All of it has
// internal linkage and none of it uses the standard library: see kernels.hpp.
#pragma once

#include <cstddef>

#include "eval/kernels/kernels.hpp"

// NOLINTBEGIN(*-avoid-c-arrays, modernize-loop-convert, misc-definitions-in-headers)
namespace nardy {
namespace {

constexpr std::ptrdiff_t kShorts = kBytes / 2;
constexpr std::ptrdiff_t kInts = kBytes / 4;

Vector positive(Vector shorts) { return max16(shorts, splat32(0)); }

/// Calls `use(i)` for each set bit i, from the lowest up.
template <typename Use>
void for_each_bit(std::uint64_t bits, const Use& use) {
  for (; bits != 0; bits &= bits - 1) {
    use(lowest_bit(bits));
  }
}

/// Brings `Vectors` vectors of sums up to date, and keeps them in registers meanwhile.
template <std::ptrdiff_t Vectors>
void add_rows(const std::uint64_t* changes, std::ptrdiff_t words, const std::int8_t* amounts,
              const std::int16_t* rows, std::ptrdiff_t width, std::int16_t* sums) {
  Vector tile[Vectors];
  for (std::ptrdiff_t i = 0; i < Vectors; ++i) {
    tile[i] = load(sums + (i * kShorts));
  }
  for (std::ptrdiff_t word = 0; word < words; ++word) {
    for_each_bit(changes[word], [&](std::ptrdiff_t input) {
      const std::int16_t* const row = rows + (input * width);
      const Vector times = splat16(amounts[input]);
      for (std::ptrdiff_t i = 0; i < Vectors; ++i) {
        tile[i] = add16(tile[i], mul16(times, load(row + (i * kShorts))));
      }
    });
    rows += kInputStep * width;
    amounts += kInputStep;
  }
  for (std::ptrdiff_t i = 0; i < Vectors; ++i) {
    store(sums + (i * kShorts), tile[i]);
  }
}

void update(const std::int16_t* rows, int input_count, int width, const std::uint8_t* now,
            std::uint8_t* before, std::int16_t* sums) {
  std::uint64_t changes[kMostInputs / kInputStep];
  std::int8_t amounts[kMostInputs];
  const std::ptrdiff_t words = input_count / kInputStep;
  std::uint64_t any = 0;
  for (std::ptrdiff_t word = 0; word < words; ++word) {
    std::uint64_t same = 0;
    for (std::ptrdiff_t bit = 0; bit < kInputStep; bit += kBytes) {
      const std::ptrdiff_t input = (word * kInputStep) + bit;
      const Vector fresh = load(now + input);
      const Vector amount = sub8(fresh, load(before + input));
      store(before + input, fresh);
      store(amounts + input, amount);
      same |= equal_bytes(amount, splat8(0)) << bit;
    }
    changes[word] = ~same;
    any |= ~same;
  }
  if (any == 0) {
    return;
  }

  constexpr std::ptrdiff_t kNarrow = kWidthStep / kShorts;
  std::ptrdiff_t column = 0;
  if constexpr (2 * kNarrow <= kSumRegisters) {
    for (; column + (2 * kWidthStep) <= width; column += 2 * kWidthStep) {
      add_rows<2 * kNarrow>(changes, words, amounts, rows + column, width, sums + column);
    }
  }
  for (; column < width; column += kWidthStep) {
    add_rows<kNarrow>(changes, words, amounts, rows + column, width, sums + column);
  }
}

void combine(const std::int16_t* mine, const std::int16_t* theirs, int width, std::int16_t* units) {
  const auto unit = [](const std::int16_t* one, const std::int16_t* other) {
    const Vector sum = positive(add_saturated16(load(one), load(other)));
    return square16(add_saturated16(sum, sum));
  };
  const std::ptrdiff_t half = width / 2;
  for (std::ptrdiff_t i = 0; i < half; i += kShorts) {
    store(units + i, unit(mine + i, theirs + half + i));
    store(units + half + i, unit(mine + half + i, theirs + i));
  }
}

/// The 32-bit sums of `Outputs` neighbouring outputs in a tile of a dense layer.
template <std::ptrdiff_t Tile, std::ptrdiff_t Outputs = Tile < 8 * kInts ? Tile : 8 * kInts>
class Sums {
 public:
  static constexpr std::ptrdiff_t kOutputs = Outputs;

  Sums(const DenseLayer& layer, std::ptrdiff_t input_count, std::ptrdiff_t first_output)
      : weights_(layer.weights + (first_output / Tile * Tile * input_count) +
                 (2 * (first_output % Tile))),
        biases_(layer.biases + first_output) {}

  void add_pair(const std::int16_t* inputs, std::ptrdiff_t pair) {
    const Vector both = splat_pair(inputs + (2 * pair));
    const std::int16_t* const row = weights_ + (2 * pair * Tile);
    for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
      dots_[i].add(both, load(row + (i * kShorts)));
    }
  }

  void add_all(const std::int16_t* inputs, std::ptrdiff_t count) {
    for (std::ptrdiff_t pair = 0; pair < count / 2; pair += 2) {
      add_pair(inputs, pair);
      add_pair(inputs, pair + 1);
    }
  }

  void activate(std::int16_t* outputs, int shift, bool squared) const {
    for (std::ptrdiff_t i = 0; i < kVectors; i += 2) {
      const Vector units =
          positive(narrow(shift_signed32(total(i), shift), shift_signed32(total(i + 1), shift)));
      store(outputs + (i * kInts), squared ? square16(units) : units);
    }
  }

  void write(std::int32_t* outputs) const {
    for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
      store(outputs + (i * kInts), total(i));
    }
  }

 private:
  static constexpr std::ptrdiff_t kVectors = Outputs / kInts;

  [[nodiscard]] Vector total(std::ptrdiff_t i) const {
    return add32(dots_[i].total(), load(biases_ + (i * kInts)));
  }

  const std::int16_t* weights_;
  const std::int32_t* biases_;
  Dot dots_[kVectors];
};

void propagate(const UpperLayers& layers, int width, const std::int16_t* sums,
               std::int32_t* logits) {
  // Six in seven first-layer units are silent, so mark the pairs that are not.
  static_assert(kWidthStep == 2 * 64);
  alignas(kBytes) std::int16_t first[kMaxWidth];
  std::uint64_t live[kMaxWidth / kWidthStep];
  const std::ptrdiff_t words = width / kWidthStep;
  for (std::ptrdiff_t word = 0; word < words; ++word) {
    std::uint64_t pairs = 0;
    for (std::ptrdiff_t bit = 0; bit < 64; bit += kInts) {
      const std::ptrdiff_t unit = (word * kWidthStep) + (2 * bit);
      const Vector units = positive(load(sums + unit));
      store(first + unit, units);
      pairs |= positive_ints(units) << bit;
    }
    live[word] = pairs;
  }

  alignas(kBytes) std::int16_t second[kMaxUpperWidth];
  for (std::ptrdiff_t out = 0; out < layers.second.width; out += Sums<kSecondTile>::kOutputs) {
    Sums<kSecondTile> tile(layers.second, width, out);
    for (std::ptrdiff_t word = 0; word < words; ++word) {
      for_each_bit(live[word],
                   [&](std::ptrdiff_t bit) { tile.add_pair(first, (64 * word) + bit); });
    }
    tile.activate(second + out, layers.shift, layers.squared);
  }

  alignas(kBytes) std::int16_t third[kMaxUpperWidth];
  for (std::ptrdiff_t out = 0; out < layers.third.width; out += kThirdTile) {
    Sums<kThirdTile> tile(layers.third, layers.second.width, out);
    tile.add_all(second, layers.second.width);
    tile.activate(third + out, layers.shift, false);
  }

  for (std::ptrdiff_t out = 0; out < layers.output.width; out += kOutputTile) {
    Sums<kOutputTile> tile(layers.output, layers.third.width, out);
    tile.add_all(third, layers.third.width);
    tile.write(logits + out);
  }
}

void score(const PruningLayers& layers, const std::int16_t* sums, const RowSwap* stem,
           int stem_count, const RowSwap* ends, int end_count, std::int32_t* scores) {
  constexpr std::ptrdiff_t kVectors = kPruningWidth / kShorts;
  const std::int16_t* const output = layers.output;
  const auto swapped = [rows = layers.rows](Vector hidden, RowSwap swap, std::ptrdiff_t i) {
    const auto part = [&](std::ptrdiff_t row) {
      return load(rows + (row * kPruningWidth) + (i * kShorts));
    };
    return add16(sub16(hidden, part(swap.removed)), part(swap.added));
  };
  Vector shared[kVectors];
  for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
    shared[i] = load(sums + (i * kShorts));
  }
  for (int step = 0; step < stem_count; ++step) {
    for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
      shared[i] = swapped(shared[i], stem[step], i);
    }
  }
  for (int end = 0; end < end_count; ++end) {
    Dot dot;
    for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
      dot.add(positive(swapped(shared[i], ends[end], i)), load(output + (i * kShorts)));
    }
    scores[end] = sum32(dot.total());
  }
}

}  // namespace
}  // namespace nardy
// NOLINTEND(*-avoid-c-arrays, modernize-loop-convert, misc-definitions-in-headers)
