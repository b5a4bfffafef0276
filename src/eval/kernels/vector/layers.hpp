// The networks' layers, written once for every instruction set.
//
// A tier's file defines the operations that x86.hpp lists, and then includes this. All of it has
// internal linkage and none of it uses the standard library: see kernels.hpp.
#pragma once

#include <cstddef>

#include "eval/kernels/kernels.hpp"
#include "eval/kernels/play_scores.hpp"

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

/// Calls `use(i)` for each i under `Count`, with no loop. GCC takes a loop that only copies vectors
/// for memcpy, and moves them through memory in halves, for which the next load then waits.
template <std::ptrdiff_t Count, typename Use>
void for_each_index(const Use& use) {
  if constexpr (Count > 0) {
    for_each_index<Count - 1>(use);
    use(Count - 1);
  }
}

/// The inputs that an update changes, a bit each, and by how much.
struct Changes {
  alignas(kBytes) std::int8_t amounts[kMostInputs];
  std::uint64_t inputs[kMostInputs / kInputStep];
};

void find_changes(const Update& side, std::ptrdiff_t words, Changes& changes) {
  const Vector remembered = splat8(side.afresh ? 0 : -1);
  const std::uint8_t* const now = side.now;
  std::uint8_t* const before = side.before;
  for (std::ptrdiff_t word = 0; word < words; ++word) {
    std::uint64_t same = 0;
    for (std::ptrdiff_t bit = 0; bit < kInputStep; bit += kBytes) {
      const std::ptrdiff_t input = (word * kInputStep) + bit;
      const Vector fresh = load(now + input);
      const Vector amount = sub8(fresh, bit_and(load(before + input), remembered));
      store(before + input, fresh);
      store(changes.amounts + input, amount);
      same |= equal_bytes(amount, splat8(0)) << bit;
    }
    changes.inputs[word] = ~same;
  }
}

/// Brings one tile of sums up to date, and keeps it in registers meanwhile.
void add_rows(const Changes& changes, std::ptrdiff_t words, const std::int16_t* rows,
              const std::int16_t* from, std::int16_t* sums) {
  constexpr std::ptrdiff_t kVectors = kFirstTile / kShorts;
  Vector tile[kVectors];
  for_each_index<kVectors>([&](std::ptrdiff_t i) { tile[i] = load(from + (i * kShorts)); });
  const std::int8_t* amounts = changes.amounts;
  for (std::ptrdiff_t word = 0; word < words; ++word) {
    for_each_bit(changes.inputs[word], [&](std::ptrdiff_t input) {
      const std::int16_t* const row = rows + (input * kFirstTile);
      const Vector times = splat16(amounts[input]);
      for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
        tile[i] = add16(tile[i], mul16(times, load(row + (i * kShorts))));
      }
    });
    rows += std::ptrdiff_t{kInputStep} * kFirstTile;
    amounts += kInputStep;
  }
  for_each_index<kVectors>([&](std::ptrdiff_t i) { store(sums + (i * kShorts), tile[i]); });
}

/// Writes the units of the tile that begins at `first`, from a board's updated sums.
void write_units(const Update* updates, int sides, std::ptrdiff_t first, std::ptrdiff_t width,
                 std::int16_t* units) {
  constexpr std::ptrdiff_t kRun = kFirstTile / 2;
  const std::int16_t* const mine = updates[0].sums + first;
  const std::int16_t* const theirs = updates[sides - 1].sums + first;
  const auto unit = [&](std::ptrdiff_t own, std::ptrdiff_t other) {
    const Vector sum = positive(add_saturated16(load(mine + own), load(theirs + other)));
    return sides == 1 ? load(mine + own) : square16(add_saturated16(sum, sum));
  };
  for (std::ptrdiff_t i = 0; i < kRun; i += kShorts) {
    store(units + (first / 2) + i, unit(i, kRun + i));
    store(units + ((width + first) / 2) + i, unit(kRun + i, i));
  }
}

/// A tile at a time for all the boards, since the rows that they use of one tile mostly fit the
/// first-level cache, and those of the whole layer do not.
void activate(const SparseLayer& layer, const Update* updates, int sides, int boards,
              std::int16_t* units) {
  const std::ptrdiff_t words = layer.inputs / kInputStep;
  const std::ptrdiff_t width = layer.width;
  Changes changes[2 * kMostBoardsEncoded];
  for (int i = 0; i < sides * boards; ++i) {
    find_changes(updates[i], words, changes[i]);
  }
  for (std::ptrdiff_t first = 0; first < width; first += kFirstTile) {
    const std::int16_t* const rows = layer.rows + (first * layer.inputs);
    for (std::ptrdiff_t board = 0; board < boards; ++board) {
      for (std::ptrdiff_t i = board * sides; i < (board + 1) * sides; ++i) {
        std::int16_t* const sums = updates[i].sums + first;
        add_rows(changes[i], words, rows, updates[i].afresh ? layer.biases + first : sums, sums);
      }
      write_units(updates + (board * sides), sides, first, width, units + (board * width));
    }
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
  static_assert(kFirstTile == 2 * 64);
  alignas(kBytes) std::int16_t first[kMaxWidth];
  std::uint64_t live[kMaxWidth / kFirstTile];
  const std::ptrdiff_t words = width / kFirstTile;
  for (std::ptrdiff_t word = 0; word < words; ++word) {
    std::uint64_t pairs = 0;
    for (std::ptrdiff_t bit = 0; bit < 64; bit += kInts) {
      const std::ptrdiff_t unit = (word * kFirstTile) + (2 * bit);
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

/// The pruning network's first-layer sums, in registers.
class Hidden {
 public:
  explicit Hidden(const std::int16_t* sums) {
    for_each_index<kVectors>([&](std::ptrdiff_t i) { sums_[i] = load(sums + (i * kShorts)); });
  }

  void apply(RowSwap swap) {
    for_each_index<kVectors>([&](std::ptrdiff_t i) { sums_[i] = after(swap, i); });
  }

  [[nodiscard]] std::int32_t score_after(RowSwap swap, const std::int16_t* output) const {
    Dot dot;
    for_each_index<kVectors>(
        [&](std::ptrdiff_t i) { dot.add(positive(after(swap, i)), load(output + (i * kShorts))); });
    return sum32(dot.total());
  }

 private:
  static constexpr std::ptrdiff_t kVectors = kPruningWidth / kShorts;

  [[nodiscard]] Vector after(RowSwap swap, std::ptrdiff_t i) const {
    return add16(sub16(sums_[i], load(swap.removed + (i * kShorts))),
                 load(swap.added + (i * kShorts)));
  }

  Vector sums_[kVectors];
};

}  // namespace
}  // namespace nardy
// NOLINTEND(*-avoid-c-arrays, modernize-loop-convert, misc-definitions-in-headers)
