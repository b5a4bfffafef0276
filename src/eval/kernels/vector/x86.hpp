// The operations that the vector kernels are written in, for AVX2 or AVX-512, as the file that
// includes this is compiled. A number in a name is the width of the lanes, in bits.
#pragma once

// GCC 12 warns of the deliberately undefined vectors in its own header.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(portability-simd-intrinsics, misc-definitions-in-headers, bugprone-macro-parentheses)
namespace nardy {
namespace {

__m128i load_block(const std::uint8_t* from) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
}
void store_block(std::uint8_t* to, __m128i block) {
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to), block);
}

std::int32_t sum32(__m256i ints) {
  __m128i half = _mm_add_epi32(_mm256_castsi256_si128(ints), _mm256_extracti128_si256(ints, 1));
  half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
  return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_srli_epi64(half, 32)));
}

#ifdef __AVX512BW__
#define NARDY_LANES(name) _mm512_##name
#define NARDY_BITS(name) _mm512_##name##_si512

using Vector = __m512i;

/// A block is 16 bytes. These two have each block `stride` bytes after the one before.
Vector load_blocks(const std::uint8_t* from, std::ptrdiff_t stride) {
  Vector blocks = _mm512_broadcast_i32x4(load_block(from));
  blocks = _mm512_inserti32x4(blocks, load_block(from + stride), 1);
  blocks = _mm512_inserti32x4(blocks, load_block(from + (2 * stride)), 2);
  return _mm512_inserti32x4(blocks, load_block(from + (3 * stride)), 3);
}
void store_blocks(std::uint8_t* to, std::ptrdiff_t stride, Vector blocks) {
  store_block(to, _mm512_castsi512_si128(blocks));
  store_block(to + stride, _mm512_extracti32x4_epi32(blocks, 1));
  store_block(to + (2 * stride), _mm512_extracti32x4_epi32(blocks, 2));
  store_block(to + (3 * stride), _mm512_extracti32x4_epi32(blocks, 3));
}

/// These two give all ones in the lanes where it is so. The bytes are signed.
Vector greater8(Vector a, Vector b) { return _mm512_movm_epi8(_mm512_cmpgt_epi8_mask(a, b)); }
Vector is_zero32(Vector a) { return _mm512_movm_epi32(_mm512_testn_epi32_mask(a, a)); }

/// These two give a bit for each lane.
std::uint64_t equal_bytes(Vector a, Vector b) { return _mm512_cmpeq_epi8_mask(a, b); }
std::uint64_t positive_ints(Vector a) { return _mm512_cmpgt_epi32_mask(a, _mm512_setzero_si512()); }

/// The ints of `low` and then of `high`, saturated to shorts.
Vector narrow(Vector low, Vector high) {
  return _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                  _mm512_packs_epi32(low, high));
}

/// The bits of each int's value as a float.
Vector float_bits32(Vector a) { return _mm512_castps_si512(_mm512_cvtepi32_ps(a)); }

std::int32_t sum32(Vector ints) {
  return sum32(_mm256_add_epi32(_mm512_castsi512_si256(ints), _mm512_extracti64x4_epi64(ints, 1)));
}
#else
#define NARDY_LANES(name) _mm256_##name
#define NARDY_BITS(name) _mm256_##name##_si256

using Vector = __m256i;

Vector load_blocks(const std::uint8_t* from, std::ptrdiff_t stride) {
  return _mm256_inserti128_si256(_mm256_castsi128_si256(load_block(from)),
                                 load_block(from + stride), 1);
}
void store_blocks(std::uint8_t* to, std::ptrdiff_t stride, Vector blocks) {
  store_block(to, _mm256_castsi256_si128(blocks));
  store_block(to + stride, _mm256_extracti128_si256(blocks, 1));
}

Vector greater8(Vector a, Vector b) { return _mm256_cmpgt_epi8(a, b); }
Vector is_zero32(Vector a) { return _mm256_cmpeq_epi32(a, _mm256_setzero_si256()); }

std::uint64_t equal_bytes(Vector a, Vector b) {
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b)));
}
std::uint64_t positive_ints(Vector a) {
  const Vector is_positive = _mm256_cmpgt_epi32(a, _mm256_setzero_si256());
  return static_cast<std::uint32_t>(_mm256_movemask_ps(_mm256_castsi256_ps(is_positive)));
}

Vector narrow(Vector low, Vector high) {
  return _mm256_permute4x64_epi64(_mm256_packs_epi32(low, high), 0b11'01'10'00);
}

Vector float_bits32(Vector a) { return _mm256_castps_si256(_mm256_cvtepi32_ps(a)); }
#endif

constexpr std::ptrdiff_t kBytes = sizeof(Vector);

std::ptrdiff_t lowest_bit(std::uint64_t bits) {
  return static_cast<std::ptrdiff_t>(_tzcnt_u64(bits));
}

Vector load(const void* from) { return NARDY_BITS(loadu)(static_cast<const Vector*>(from)); }
void store(void* to, Vector value) { NARDY_BITS(storeu)(static_cast<Vector*>(to), value); }

Vector splat8(int value) { return NARDY_LANES(set1_epi8)(static_cast<char>(value)); }
Vector splat16(int value) { return NARDY_LANES(set1_epi16)(static_cast<std::int16_t>(value)); }
Vector splat32(int value) { return NARDY_LANES(set1_epi32)(value); }
Vector splat_pair(const std::int16_t* two) {
  return NARDY_LANES(broadcastd_epi32)(_mm_loadu_si32(two));
}

Vector bit_and(Vector a, Vector b) { return NARDY_BITS (and)(a, b); }
Vector bit_or(Vector a, Vector b) { return NARDY_BITS(or)(a, b); }
Vector bit_xor(Vector a, Vector b) { return NARDY_BITS(xor)(a, b); }
Vector and_not(Vector a, Vector b) { return NARDY_BITS(andnot)(b, a); }

// These bytes are unsigned.
Vector add8(Vector a, Vector b) { return NARDY_LANES(add_epi8)(a, b); }
Vector sub8(Vector a, Vector b) { return NARDY_LANES(sub_epi8)(a, b); }
Vector add_saturated8(Vector a, Vector b) { return NARDY_LANES(adds_epu8)(a, b); }
Vector sub_saturated8(Vector a, Vector b) { return NARDY_LANES(subs_epu8)(a, b); }
Vector min8(Vector a, Vector b) { return NARDY_LANES(min_epu8)(a, b); }
Vector max8(Vector a, Vector b) { return NARDY_LANES(max_epu8)(a, b); }

/// Within each block, the first or the last eight bytes of the two, by turns.
Vector zip_low8(Vector a, Vector b) { return NARDY_LANES(unpacklo_epi8)(a, b); }
Vector zip_high8(Vector a, Vector b) { return NARDY_LANES(unpackhi_epi8)(a, b); }

// These shorts are signed, except in a shift.
Vector add16(Vector a, Vector b) { return NARDY_LANES(add_epi16)(a, b); }
Vector sub16(Vector a, Vector b) { return NARDY_LANES(sub_epi16)(a, b); }
Vector mul16(Vector a, Vector b) { return NARDY_LANES(mullo_epi16)(a, b); }
Vector add_saturated16(Vector a, Vector b) { return NARDY_LANES(adds_epi16)(a, b); }
Vector max16(Vector a, Vector b) { return NARDY_LANES(max_epi16)(a, b); }
Vector shift_left16(Vector a, int bits) { return NARDY_LANES(slli_epi16)(a, bits); }
Vector shift_right16(Vector a, int bits) { return NARDY_LANES(srli_epi16)(a, bits); }

/// The square over 2^15, rounded.
Vector square16(Vector a) { return NARDY_LANES(mulhrs_epi16)(a, a); }

Vector add32(Vector a, Vector b) { return NARDY_LANES(add_epi32)(a, b); }
Vector sub32(Vector a, Vector b) { return NARDY_LANES(sub_epi32)(a, b); }
Vector shift_left32(Vector a, int bits) { return NARDY_LANES(slli_epi32)(a, bits); }
Vector shift_right32(Vector a, int bits) { return NARDY_LANES(srli_epi32)(a, bits); }
Vector shift_signed32(Vector a, int bits) { return NARDY_LANES(srai_epi32)(a, bits); }

/// Sums of products of shorts: an int for each pair of lanes.
struct Dot {
#ifdef __GNUC__
  // As a Vector, GCC would copy each sum to another register at every step.
  using Sums [[gnu::vector_size(kBytes)]] = std::uint32_t;
  Sums sums{};

  void add(Vector a, Vector b) { sums += reinterpret_cast<Sums>(NARDY_LANES(madd_epi16)(a, b)); }
  [[nodiscard]] Vector total() const { return reinterpret_cast<Vector>(sums); }
#else
  Vector sums = splat32(0);

  void add(Vector a, Vector b) { sums = add32(sums, NARDY_LANES(madd_epi16)(a, b)); }
  [[nodiscard]] Vector total() const { return sums; }
#endif
};

#undef NARDY_LANES
#undef NARDY_BITS

}  // namespace
}  // namespace nardy
// NOLINTEND(portability-simd-intrinsics, misc-definitions-in-headers, bugprone-macro-parentheses)
