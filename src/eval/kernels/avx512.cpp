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
static_assert(kInputCount % kShorts == 0);

Vector load(const void* from) { return _mm512_loadu_si512(from); }
void store(void* to, Vector value) { _mm512_storeu_si512(to, value); }
__m256i load_half(const void* from) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(from));
}
void store_half(void* to, __m256i value) { _mm256_storeu_si256(static_cast<__m256i*>(to), value); }
Vector positive(Vector shorts) { return _mm512_max_epi16(shorts, _mm512_setzero_si512()); }

/// The inputs that changed, and by how much.
struct Changes {
  std::uint16_t inputs[kInputCount + kShorts];
  std::int16_t amounts[kInputCount + kShorts];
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

void update(const std::int16_t* rows, int width, const std::uint8_t* now, std::uint8_t* before,
            std::int16_t* sums) {
  static constexpr std::uint16_t kLanes[kShorts] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                    11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                    22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
  Changes changes;
  std::ptrdiff_t count = 0;
  Vector inputs = load(kLanes);
  for (std::ptrdiff_t first = 0; first < kInputCount; first += kShorts) {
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

  constexpr int kTwoSteps = 2 * kWidthStep;
  int column = 0;
  for (; column + kTwoSteps <= width; column += kTwoSteps) {
    add_rows<2 * kTile>(changes, rows + column, width, sums + column);
  }
  if (column < width) {
    add_rows<kTile>(changes, rows + column, width, sums + column);
  }
}

/// The 32-bit sums of one dense layer. A multiply-add waits for the one before it, so the inputs
/// are dealt out among several `Shares` of the sums.
template <std::ptrdiff_t Outputs, std::ptrdiff_t Shares>
class Sums {
 public:
  explicit Sums(const DenseLayer& layer) : weights_(layer.weights) {
    for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
      sums_[0][i] = load(layer.biases + (i * kInts));
    }
  }

  void add_pair(std::ptrdiff_t share, std::ptrdiff_t pair, std::int32_t values) {
    const Vector both = _mm512_set1_epi32(values);
    const std::int16_t* const row = weights_ + (2 * pair * Outputs);
    for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
      sums_[share][i] = _mm512_dpwssd_epi32(sums_[share][i], both, load(row + (i * kShorts)));
    }
  }

  void activate(std::int32_t* pairs) const {
    for (std::ptrdiff_t i = 0; i < kVectors; ++i) {
      Vector total = sums_[0][i];
      for (std::ptrdiff_t share = 1; share < Shares; ++share) {
        total = _mm512_add_epi32(total, sums_[share][i]);
      }
      const __m256i shorts = _mm512_cvtsepi32_epi16(_mm512_srai_epi32(total, kWeightBits));
      store_half(pairs + (i * kInts / 2), _mm256_max_epi16(shorts, _mm256_setzero_si256()));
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

  std::int32_t second[kSecondWidth / 2];
  Sums<kSecondWidth, 2> second_sums(layers.second);
  for (std::ptrdiff_t i = 0; i < live; i += 2) {
    second_sums.add_pair(0, pairs[i], values[i]);
    second_sums.add_pair(1, pairs[i + 1], values[i + 1]);
  }
  second_sums.activate(second);

  std::int32_t third[kThirdWidth / 2];
  Sums<kThirdWidth, 4> third_sums(layers.third);
  for (std::ptrdiff_t pair = 0; pair < kSecondWidth / 2; pair += 4) {
    for (std::ptrdiff_t share = 0; share < 4; ++share) {
      third_sums.add_pair(share, pair + share, second[pair + share]);
    }
  }
  third_sums.activate(third);

  __m256i total = load_half(layers.output.biases);
  for (std::ptrdiff_t pair = 0; pair < kThirdWidth / 2; ++pair) {
    const __m256i row = load_half(layers.output.weights + (2 * pair * kOutputWidth));
    total = _mm256_add_epi32(total, _mm256_madd_epi16(_mm256_set1_epi32(third[pair]), row));
  }
  store_half(logits, total);
}

std::int32_t sum_of(Vector ints) {
  const __m256i half =
      _mm256_add_epi32(_mm512_castsi512_si256(ints), _mm512_extracti64x4_epi64(ints, 1));
  __m128i part = _mm_add_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
  part = _mm_add_epi32(part, _mm_unpackhi_epi64(part, part));
  return _mm_cvtsi128_si32(_mm_add_epi32(part, _mm_srli_epi64(part, 32)));
}

void score(const SifterLayers& layers, const std::int16_t* sums, const RowSwap* stem,
           int stem_count, const RowSwap* ends, int end_count, std::int32_t* scores) {
  const std::int16_t* const rows = layers.rows;
  const auto swapped = [rows](Vector hidden, RowSwap swap, std::ptrdiff_t i) {
    const auto part = [&](std::ptrdiff_t row) {
      return load(rows + (row * kSifterWidth) + (i * kShorts));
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
                             .propagate = propagate,
                             .score = score,
                             .threats = avx2_threats};

}  // namespace nardy
// NOLINTEND(*-avoid-c-arrays, portability-simd-intrinsics, modernize-loop-convert)

#endif
