// The kernels for AVX-512 with VNNI and VBMI2: Ice Lake, Zen 4 and later.
// Nothing from the standard library is used here: see kernels.hpp.
#ifdef NARDY_X86

// GCC 12 warns of the deliberately undefined vectors in its own header.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>

#include <cstddef>

#include "eval/kernels/kernels.hpp"

// NOLINTBEGIN(*-avoid-c-arrays, portability-simd-intrinsics, modernize-loop-convert)
namespace nardy {
namespace {

using Vector = __m512i;
constexpr std::ptrdiff_t kShorts = 32;
constexpr std::ptrdiff_t kInts = 16;
constexpr std::ptrdiff_t kTile = kWidthStep / kShorts;
static_assert(kInputStep == kShorts);

Vector load(const void* from) { return _mm512_loadu_si512(from); }
void store(void* to, Vector value) { _mm512_storeu_si512(to, value); }
__m256i load_half(const void* from) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(from));
}
void store_half(void* to, __m256i value) { _mm256_storeu_si256(static_cast<__m256i*>(to), value); }
Vector positive(Vector shorts) { return _mm512_max_epi16(shorts, _mm512_setzero_si512()); }

/// The inputs that changed, and by how much.
struct Changes {
  std::uint16_t inputs[kMostInputs + kShorts];
  std::int16_t amounts[kMostInputs + kShorts];
  std::ptrdiff_t count;
};

template <std::ptrdiff_t Vectors>
void add_rows(const Changes& changes, const std::int16_t* rows, int width, std::int16_t* sums) {
  Vector tile[Vectors];
  for (std::ptrdiff_t i = 0; i < Vectors; ++i) {
    tile[i] = load(sums + (i * kShorts));
  }
  for (std::ptrdiff_t change = 0; change < changes.count; ++change) {
    const Vector times = _mm512_set1_epi16(changes.amounts[change]);
    const std::int16_t* const row = rows + (std::ptrdiff_t{changes.inputs[change]} * width);
    for (std::ptrdiff_t i = 0; i < Vectors; ++i) {
      tile[i] = _mm512_add_epi16(tile[i], _mm512_mullo_epi16(times, load(row + (i * kShorts))));
    }
  }
  for (std::ptrdiff_t i = 0; i < Vectors; ++i) {
    store(sums + (i * kShorts), tile[i]);
  }
}

void update(const std::int16_t* rows, int input_count, int width, const std::uint8_t* now,
            std::uint8_t* before, std::int16_t* sums) {
  static constexpr std::uint16_t kLanes[kShorts] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                    11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                    22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
  Changes changes;
  std::ptrdiff_t count = 0;
  Vector inputs = load(kLanes);
  for (std::ptrdiff_t first = 0; first < input_count; first += kShorts) {
    const __m256i fresh = load_half(now + first);
    const __m256i stale = load_half(before + first);
    const __mmask32 differ = _mm256_cmpneq_epi8_mask(fresh, stale);
    const Vector amounts =
        _mm512_sub_epi16(_mm512_cvtepu8_epi16(fresh), _mm512_cvtepu8_epi16(stale));
    store(changes.inputs + count, _mm512_maskz_compress_epi16(differ, inputs));
    store(changes.amounts + count, _mm512_maskz_compress_epi16(differ, amounts));
    store_half(before + first, fresh);
    count += _mm_popcnt_u32(differ);
    inputs = _mm512_add_epi16(inputs, _mm512_set1_epi16(kShorts));
  }
  changes.count = count;

  int column = 0;
  for (; column + (4 * kWidthStep) <= width; column += 4 * kWidthStep) {
    add_rows<4 * kTile>(changes, rows + column, width, sums + column);
  }
  switch ((width - column) / kWidthStep) {
    case 1: add_rows<kTile>(changes, rows + column, width, sums + column); break;
    case 2: add_rows<2 * kTile>(changes, rows + column, width, sums + column); break;
    case 3: add_rows<3 * kTile>(changes, rows + column, width, sums + column); break;
    default: break;
  }
}

void combine(const std::int16_t* mine, const std::int16_t* theirs, int width, std::int16_t* units) {
  const auto unit = [](const std::int16_t* one, const std::int16_t* other) {
    const Vector sum = positive(_mm512_adds_epi16(load(one), load(other)));
    const Vector doubled = _mm512_adds_epi16(sum, sum);
    return _mm512_mulhrs_epi16(doubled, doubled);
  };
  const std::ptrdiff_t half = width / 2;
  for (std::ptrdiff_t i = 0; i < half; i += kShorts) {
    store(units + i, unit(mine + i, theirs + half + i));
    store(units + half + i, unit(mine + half + i, theirs + i));
  }
}

/// The 32-bit sums of one tile of a dense layer. A multiply-add waits for the one before it, so
/// the inputs are dealt out among several `Shares` of the sums.
template <std::ptrdiff_t Outputs, std::ptrdiff_t Shares>
class Sums {
 public:
  Sums(const DenseLayer& layer, std::ptrdiff_t input_count, std::ptrdiff_t first_output)
      : weights_(layer.weights + (first_output * input_count)) {
    for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
      sums_[0][i] = load(layer.biases + first_output + (i * kInts));
    }
  }

  void add_pair(std::ptrdiff_t share, std::ptrdiff_t pair, std::int32_t values) {
    const Vector both = _mm512_set1_epi32(values);
    const std::int16_t* const row = weights_ + (2 * pair * Outputs);
    for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
      sums_[share][i] = _mm512_dpwssd_epi32(sums_[share][i], both, load(row + (i * kShorts)));
    }
  }

  void activate(std::int32_t* pairs, int shift, bool squared = false) const {
    for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
      Vector total = sums_[0][i];
      for (std::ptrdiff_t share = 1; share < Shares; ++share) {
        total = _mm512_add_epi32(total, sums_[share][i]);
      }
      const __m256i shorts = _mm512_cvtsepi32_epi16(_mm512_srai_epi32(total, shift));
      const __m256i units = _mm256_max_epi16(shorts, _mm256_setzero_si256());
      store_half(pairs + (i * kInts / 2), squared ? _mm256_mulhrs_epi16(units, units) : units);
    }
  }

 private:
  static constexpr std::ptrdiff_t kVectors = Outputs / kInts;
  const std::int16_t* weights_;
  Vector sums_[Shares][kVectors]{};
};

void propagate(const UpperLayers& layers, int width, const std::int16_t* sums,
               std::int32_t* logits) {
  // Most first-layer units are silent, so list the pairs that are not. Zeros follow the list.
  std::int32_t values[(kMaxWidth / 2) + kInts];
  std::int32_t pairs[(kMaxWidth / 2) + kInts];
  std::ptrdiff_t live = 0;
  Vector places = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  for (std::ptrdiff_t unit = 0; unit < width; unit += kShorts) {
    const Vector units = positive(load(sums + unit));
    const __mmask16 firing = _mm512_test_epi32_mask(units, units);
    store(values + live, _mm512_maskz_compress_epi32(firing, units));
    store(pairs + live, _mm512_maskz_compress_epi32(firing, places));
    live += _mm_popcnt_u32(firing);
    places = _mm512_add_epi32(places, _mm512_set1_epi32(kInts));
  }
  values[live] = pairs[live] = 0;

  std::int32_t second[kMaxUpperWidth / 2];
  for (std::ptrdiff_t out = 0; out < layers.second.width; out += kSecondTile) {
    Sums<kSecondTile, 2> tile(layers.second, width, out);
    for (std::ptrdiff_t i = 0; i < live; i += 2) {
      tile.add_pair(0, pairs[i], values[i]);
      tile.add_pair(1, pairs[i + 1], values[i + 1]);
    }
    tile.activate(second + (out / 2), layers.shift, layers.squared);
  }

  std::int32_t third[kMaxUpperWidth / 2];
  for (std::ptrdiff_t out = 0; out < layers.third.width; out += kThirdTile) {
    Sums<kThirdTile, 4> tile(layers.third, layers.second.width, out);
    for (std::ptrdiff_t pair = 0; pair < layers.second.width / 2; pair += 4) {
      for (std::ptrdiff_t share = 0; share < 4; ++share) {
        tile.add_pair(share, pair + share, second[pair + share]);
      }
    }
    tile.activate(third + (out / 2), layers.shift);
  }

  const std::int16_t* row = layers.output.weights;
  for (std::ptrdiff_t out = 0; out < layers.output.width; out += kOutputTile) {
    __m256i total = load_half(layers.output.biases + out);
    for (std::ptrdiff_t pair = 0; pair < layers.third.width / 2; ++pair, row += 2 * kOutputTile) {
      const __m256i both = _mm256_set1_epi32(third[pair]);
      total = _mm256_add_epi32(total, _mm256_madd_epi16(both, load_half(row)));
    }
    store_half(logits + out, total);
  }
}

std::int32_t sum_of(Vector ints) {
  const __m256i half =
      _mm256_add_epi32(_mm512_castsi512_si256(ints), _mm512_extracti64x4_epi64(ints, 1));
  __m128i part = _mm_add_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
  part = _mm_add_epi32(part, _mm_unpackhi_epi64(part, part));
  return _mm_cvtsi128_si32(_mm_add_epi32(part, _mm_srli_epi64(part, 32)));
}

void score(const PruningLayers& layers, const std::int16_t* sums, const RowSwap* stem,
           int stem_count, const RowSwap* ends, int end_count, std::int32_t* scores) {
  const std::int16_t* const rows = layers.rows;
  const auto swapped = [rows](Vector hidden, RowSwap swap, std::ptrdiff_t i) {
    const auto part = [&](std::ptrdiff_t row) {
      return load(rows + (row * kPruningWidth) + (i * kShorts));
    };
    return _mm512_add_epi16(_mm512_sub_epi16(hidden, part(swap.removed)), part(swap.added));
  };
  Vector shared[kTile];
  Vector output[kTile];
  for (std::ptrdiff_t i = 0; i < kTile; ++i) {
    shared[i] = load(sums + (i * kShorts));
    output[i] = load(layers.output + (i * kShorts));
  }
  for (int step = 0; step < stem_count; ++step) {
    for (std::ptrdiff_t i = 0; i < kTile; ++i) {
      shared[i] = swapped(shared[i], stem[step], i);
    }
  }
  for (int end = 0; end < end_count; ++end) {
    Vector total = _mm512_setzero_si512();
    for (std::ptrdiff_t i = 0; i < kTile; ++i) {
      total = _mm512_dpwssd_epi32(total, positive(swapped(shared[i], ends[end], i)), output[i]);
    }
    scores[end] = sum_of(total);
  }
}

}  // namespace

const Kernels kAvx512Kernels{.name = "avx512",
                             .update = update,
                             .combine = combine,
                             .propagate = propagate,
                             .score = score,
                             .threats = avx2_threats};

}  // namespace nardy
// NOLINTEND(*-avoid-c-arrays, portability-simd-intrinsics, modernize-loop-convert)

#endif
