// The kernels for AVX2. Nothing from the standard library is used here: see kernels.hpp.
#ifdef NARDY_X86

#include <immintrin.h>

#include <cstddef>

#include "eval/kernels/kernels.hpp"

// NOLINTBEGIN(*-avoid-c-arrays, portability-simd-intrinsics, modernize-loop-convert)
namespace nardy {
namespace {

using Vector = __m256i;
constexpr std::ptrdiff_t kShorts = 16;
constexpr std::ptrdiff_t kInts = 8;
constexpr std::ptrdiff_t kTile = kWidthStep / kShorts;  // Vectors that stay in registers.
static_assert(kPruningWidth == kWidthStep);

Vector load(const void* from) { return _mm256_loadu_si256(static_cast<const Vector*>(from)); }
void store(void* to, Vector value) { _mm256_storeu_si256(static_cast<Vector*>(to), value); }
Vector positive(Vector shorts) { return _mm256_max_epi16(shorts, _mm256_setzero_si256()); }

/// For each byte, the places of its set bits and how many they are.
struct BitPlaces {
  std::uint16_t places[256][8]{};
  std::uint8_t count[256]{};
  constexpr BitPlaces() {
    for (int byte = 0; byte < 256; ++byte) {
      for (std::uint16_t bit = 0; bit < 8; ++bit) {
        if (((byte >> bit) & 1) != 0) {
          places[byte][count[byte]++] = bit;
        }
      }
    }
  }
};
constexpr BitPlaces kBitPlaces;

/// Appends `first` plus the place of each set bit, without a branch. Writes eight entries.
std::uint16_t* append_places(unsigned byte, std::ptrdiff_t first, std::uint16_t* list) {
  const __m128i places = _mm_loadu_si128(reinterpret_cast<const __m128i*>(kBitPlaces.places[byte]));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(list),
                   _mm_add_epi16(places, _mm_set1_epi16(static_cast<std::int16_t>(first))));
  return list + kBitPlaces.count[byte];
}

void update(const std::int16_t* rows, int input_count, int width, const std::uint8_t* now,
            std::uint8_t* before, std::int16_t* sums) {
  std::uint16_t changed[kMostInputs + 8];
  std::uint16_t* changed_end = changed;
  for (std::ptrdiff_t first = 0; first < input_count; first += 32) {
    const Vector same = _mm256_cmpeq_epi8(load(now + first), load(before + first));
    const auto differ = ~static_cast<unsigned>(_mm256_movemask_epi8(same));
    for (int bit = 0; bit < 32; bit += 8) {
      changed_end = append_places((differ >> bit) & 255U, first + bit, changed_end);
    }
  }

  for (std::ptrdiff_t column = 0; column < width; column += kWidthStep) {
    Vector tile[kTile];
    for (std::ptrdiff_t i = 0; i < kTile; ++i) {
      tile[i] = load(sums + column + (i * kShorts));
    }
    for (const std::uint16_t* input = changed; input != changed_end; ++input) {
      const Vector times =
          _mm256_set1_epi16(static_cast<std::int16_t>(now[*input] - before[*input]));
      const std::int16_t* const row = rows + (std::ptrdiff_t{*input} * width) + column;
      for (std::ptrdiff_t i = 0; i < kTile; ++i) {
        tile[i] = _mm256_add_epi16(tile[i], _mm256_mullo_epi16(times, load(row + (i * kShorts))));
      }
    }
    for (std::ptrdiff_t i = 0; i < kTile; ++i) {
      store(sums + column + (i * kShorts), tile[i]);
    }
  }

  for (std::ptrdiff_t first = 0; first < input_count; first += 32) {
    store(before + first, load(now + first));
  }
}

void combine(const std::int16_t* mine, const std::int16_t* theirs, int width, std::int16_t* units) {
  const auto unit = [](const std::int16_t* one, const std::int16_t* other) {
    const Vector sum = positive(_mm256_adds_epi16(load(one), load(other)));
    const Vector doubled = _mm256_adds_epi16(sum, sum);
    return _mm256_mulhrs_epi16(doubled, doubled);
  };
  const std::ptrdiff_t half = width / 2;
  for (std::ptrdiff_t i = 0; i < half; i += kShorts) {
    store(units + i, unit(mine + i, theirs + half + i));
    store(units + half + i, unit(mine + half + i, theirs + i));
  }
}

/// The 32-bit sums of one tile of a dense layer.
template <std::ptrdiff_t Outputs>
class Sums {
 public:
  Sums(const DenseLayer& layer, std::ptrdiff_t input_count, std::ptrdiff_t first_output)
      : weights_(layer.weights + (first_output * input_count)) {
    for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
      sums_[i] = load(layer.biases + first_output + (i * kInts));
    }
  }

  void add_pair(const std::int16_t* inputs, std::ptrdiff_t pair) {
    const Vector both = _mm256_broadcastd_epi32(_mm_loadu_si32(inputs + (2 * pair)));
    const std::int16_t* const row = weights_ + (2 * pair * Outputs);
    for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
      sums_[i] = _mm256_add_epi32(sums_[i], _mm256_madd_epi16(both, load(row + (i * kShorts))));
    }
  }

  void activate(std::int16_t* outputs, int shift, bool squared = false) const {
    for (std::ptrdiff_t i = 0; i < kVectors; i += 2) {
      const Vector packed = _mm256_packs_epi32(_mm256_srai_epi32(sums_[i], shift),
                                               _mm256_srai_epi32(sums_[i + 1], shift));
      // Packing interleaves the two halves of its operands.
      const Vector units = positive(_mm256_permute4x64_epi64(packed, 0b11'01'10'00));
      store(outputs + (i * kInts), squared ? _mm256_mulhrs_epi16(units, units) : units);
    }
  }

  [[nodiscard]] Vector first() const { return sums_[0]; }

 private:
  static constexpr std::ptrdiff_t kVectors = Outputs / kInts;
  const std::int16_t* weights_;
  Vector sums_[kVectors]{};
};

void propagate(const UpperLayers& layers, int width, const std::int16_t* sums,
               std::int32_t* logits) {
  // Most first-layer units are silent, so list the pairs that are not.
  alignas(Vector) std::int16_t first[kMaxWidth];
  std::uint16_t live[(kMaxWidth / 2) + 8];
  std::uint16_t* live_end = live;
  for (std::ptrdiff_t unit = 0; unit < width; unit += kShorts) {
    const Vector values = positive(load(sums + unit));
    store(first + unit, values);
    const Vector firing = _mm256_cmpgt_epi32(values, _mm256_setzero_si256());
    live_end = append_places(_mm256_movemask_ps(_mm256_castsi256_ps(firing)), unit / 2, live_end);
  }

  alignas(Vector) std::int16_t second[kMaxUpperWidth];
  for (std::ptrdiff_t out = 0; out < layers.second.width; out += kSecondTile) {
    Sums<kSecondTile> tile(layers.second, width, out);
    for (const std::uint16_t* pair = live; pair != live_end; ++pair) {
      tile.add_pair(first, *pair);
    }
    tile.activate(second + out, layers.shift, layers.squared);
  }

  alignas(Vector) std::int16_t third[kMaxUpperWidth];
  for (std::ptrdiff_t out = 0; out < layers.third.width; out += kThirdTile) {
    Sums<kThirdTile> tile(layers.third, layers.second.width, out);
    for (std::ptrdiff_t pair = 0; pair < layers.second.width / 2; ++pair) {
      tile.add_pair(second, pair);
    }
    tile.activate(third + out, layers.shift);
  }

  for (std::ptrdiff_t out = 0; out < layers.output.width; out += kOutputTile) {
    Sums<kOutputTile> tile(layers.output, layers.third.width, out);
    for (std::ptrdiff_t pair = 0; pair < layers.third.width / 2; ++pair) {
      tile.add_pair(third, pair);
    }
    store(logits + out, tile.first());
  }
}

std::int32_t sum_of(Vector ints) {
  __m128i half = _mm_add_epi32(_mm256_castsi256_si128(ints), _mm256_extracti128_si256(ints, 1));
  half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
  return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_srli_epi64(half, 32)));
}

void score(const PruningLayers& layers, const std::int16_t* sums, const RowSwap* stem,
           int stem_count, const RowSwap* ends, int end_count, std::int32_t* scores) {
  const std::int16_t* const rows = layers.rows;
  const auto swapped = [rows](Vector hidden, RowSwap swap, std::ptrdiff_t i) {
    const auto part = [&](std::ptrdiff_t row) {
      return load(rows + (row * kPruningWidth) + (i * kShorts));
    };
    return _mm256_add_epi16(_mm256_sub_epi16(hidden, part(swap.removed)), part(swap.added));
  };
  Vector shared[kTile];
  for (std::ptrdiff_t i = 0; i < kTile; ++i) {
    shared[i] = load(sums + (i * kShorts));
  }
  for (int step = 0; step < stem_count; ++step) {
    for (std::ptrdiff_t i = 0; i < kTile; ++i) {
      shared[i] = swapped(shared[i], stem[step], i);
    }
  }
  for (int end = 0; end < end_count; ++end) {
    Vector total = _mm256_setzero_si256();
    for (std::ptrdiff_t i = 0; i < kTile; ++i) {
      const Vector hidden = positive(swapped(shared[i], ends[end], i));
      total =
          _mm256_add_epi32(total, _mm256_madd_epi16(hidden, load(layers.output + (i * kShorts))));
    }
    scores[end] = sum_of(total);
  }
}

/// Eight sets of points, one for each of eight rolls.
struct Sets {
  Vector bits;

  static Sets each(std::uint32_t set) { return {_mm256_set1_epi32(static_cast<int>(set))}; }
  Sets operator&(Sets other) const { return {_mm256_and_si256(bits, other.bits)}; }
  Sets operator|(Sets other) const { return {_mm256_or_si256(bits, other.bits)}; }
  Sets operator>>(Vector dice) const { return {_mm256_srlv_epi32(bits, dice)}; }
  [[nodiscard]] Vector empty() const { return _mm256_cmpeq_epi32(bits, _mm256_setzero_si256()); }
  [[nodiscard]] Sets unless_empty(Sets test) const {
    return {_mm256_andnot_si256(test.empty(), bits)};
  }
};

}  // namespace

Threats avx2_threats(const Attack& attack) {
  constexpr std::uint32_t kOnBar = 1U << 25;
  constexpr std::uint32_t kOutsideHome = ~0x7FU;
  const std::uint32_t board_points = attack.occupied & ~kOnBar;
  const Sets on_board = Sets::each(board_points);
  const Sets open = Sets::each(attack.open);
  const Sets starters = Sets::each(attack.waiting > 0 ? kOnBar : board_points);
  const Sets followers = Sets::each(attack.waiting > 1 ? kOnBar : board_points);
  const Sets may_go_on = Sets::each(attack.waiting > 1 ? 0 : ~0U);
  const auto then = [&](Sets first) {
    return (followers | (first & may_go_on)).unless_empty(first);
  };

  // The five counts share a lane, six bits each.
  Vector counts = _mm256_setzero_si256();
  Vector pips = _mm256_setzero_si256();
  const auto count = [&](Vector weights, Sets landings, Sets paired, Sets second) {
    const Sets hit = landings & Sets::each(attack.targets);
    const Sets later_hits = hit & Sets{_mm256_sub_epi32(hit.bits, _mm256_set1_epi32(1))};
    const Sets made = (paired | (landings & on_board)) & Sets::each(attack.unmade);
    const Sets flags = Sets::each(1).unless_empty(hit) |
                       Sets::each(1U << 6).unless_empty(hit & Sets::each(kOutsideHome)) |
                       Sets::each(1U << 12).unless_empty(later_hits) |
                       Sets::each(1U << 18).unless_empty(made) |
                       (Sets::each(1U << 24) & Sets{second.empty()});
    counts = _mm256_add_epi32(counts, _mm256_mullo_epi16(flags.bits, weights));
    // A float's exponent is the highest set bit. Bit 0 is never set, so 24 bits hold it exactly.
    const Vector exponent =
        _mm256_srli_epi32(_mm256_castps_si256(_mm256_cvtepi32_ps(hit.bits)), 23);
    const Vector best = _mm256_subs_epu16(exponent, _mm256_set1_epi32(127));
    pips = _mm256_add_epi32(pips, _mm256_mullo_epi16(best, weights));
  };

  const auto count_pairs = [&](Vector high, Vector low, Vector weights) {
    const Sets by_high = (starters >> high) & open;
    const Sets by_low = (starters >> low) & open;
    const Sets second = ((then(by_high) >> low) | (then(by_low) >> high)) & open;
    count(weights, by_high | by_low | second, by_high & by_low, second);
  };
  count_pairs(_mm256_setr_epi32(2, 3, 3, 4, 4, 4, 5, 5), _mm256_setr_epi32(1, 1, 2, 1, 2, 3, 1, 2),
              _mm256_set1_epi16(2));
  count_pairs(_mm256_setr_epi32(5, 5, 6, 6, 6, 6, 6, 0), _mm256_setr_epi32(3, 4, 1, 2, 3, 4, 5, 0),
              _mm256_setr_epi16(2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0));

  const Vector dice = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 0, 0);
  const Sets first = (starters >> dice) & open;
  const Sets movers = on_board.unless_empty(first);
  Sets landings = first;
  for (int step = 1; step < 4; ++step) {
    const Sets allowed = Sets::each(step >= attack.waiting ? attack.open : 0);
    landings = landings | (((movers | landings) >> dice) & allowed);
  }
  const Sets pairs = movers & Sets::each(attack.waiting > 2 ? 0 : attack.stacked);
  count(_mm256_setr_epi16(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0), landings,
        (pairs >> dice) & open, (then(first) >> dice) & open);

  const std::int32_t packed = sum_of(counts);
  return {.hits = packed & 63,
          .hits_outside_home = (packed >> 6) & 63,
          .double_hits = (packed >> 12) & 63,
          .pips_taken = sum_of(pips),
          .points_made = (packed >> 18) & 63,
          .cannot_finish = packed >> 24};
}

const Kernels kAvx2Kernels{.name = "avx2",
                           .update = update,
                           .combine = combine,
                           .propagate = propagate,
                           .score = score,
                           .threats = avx2_threats};

}  // namespace nardy
// NOLINTEND(*-avoid-c-arrays, portability-simd-intrinsics, modernize-loop-convert)

#endif
