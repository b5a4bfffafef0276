// The kernels for WebAssembly's SIMD128. vector/x86.hpp describes the operations.
#ifdef __wasm_simd128__

#include <wasm_simd128.h>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace nardy {
namespace {

using Vector = v128_t;
constexpr std::ptrdiff_t kBytes = sizeof(Vector);

/// V8 loads all of a row before it adds any, so x86's 16 registers hold only this many sums.
constexpr std::ptrdiff_t kSumRegisters = 8;

std::ptrdiff_t lowest_bit(std::uint64_t bits) { return std::countr_zero(bits); }

Vector load(const void* from) { return wasm_v128_load(from); }
void store(void* to, Vector value) { wasm_v128_store(to, value); }
Vector load_blocks(const std::uint8_t* from, std::ptrdiff_t /*stride*/) { return load(from); }
void store_blocks(std::uint8_t* to, std::ptrdiff_t /*stride*/, Vector block) { store(to, block); }

Vector splat8(int value) { return wasm_i8x16_splat(static_cast<std::int8_t>(value)); }
Vector splat16(int value) { return wasm_i16x8_splat(static_cast<std::int16_t>(value)); }
Vector splat32(int value) { return wasm_i32x4_splat(value); }
Vector splat_pair(const std::int16_t* two) { return wasm_v128_load32_splat(two); }

Vector bit_and(Vector a, Vector b) { return wasm_v128_and(a, b); }
Vector bit_or(Vector a, Vector b) { return wasm_v128_or(a, b); }
Vector bit_xor(Vector a, Vector b) { return wasm_v128_xor(a, b); }
Vector and_not(Vector a, Vector b) { return wasm_v128_andnot(a, b); }

Vector add8(Vector a, Vector b) { return wasm_i8x16_add(a, b); }
Vector sub8(Vector a, Vector b) { return wasm_i8x16_sub(a, b); }
Vector add_saturated8(Vector a, Vector b) { return wasm_u8x16_add_sat(a, b); }
Vector sub_saturated8(Vector a, Vector b) { return wasm_u8x16_sub_sat(a, b); }
Vector min8(Vector a, Vector b) { return wasm_u8x16_min(a, b); }
Vector max8(Vector a, Vector b) { return wasm_u8x16_max(a, b); }
Vector greater8(Vector a, Vector b) { return wasm_i8x16_gt(a, b); }
std::uint64_t equal_bytes(Vector a, Vector b) { return wasm_i8x16_bitmask(wasm_i8x16_eq(a, b)); }
Vector zip_low8(Vector a, Vector b) {
  return wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}
Vector zip_high8(Vector a, Vector b) {
  return wasm_i8x16_shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

Vector add16(Vector a, Vector b) { return wasm_i16x8_add(a, b); }
Vector sub16(Vector a, Vector b) { return wasm_i16x8_sub(a, b); }
Vector mul16(Vector a, Vector b) { return wasm_i16x8_mul(a, b); }
Vector add_saturated16(Vector a, Vector b) { return wasm_i16x8_add_sat(a, b); }
Vector max16(Vector a, Vector b) { return wasm_i16x8_max(a, b); }
Vector square16(Vector a) { return wasm_i16x8_q15mulr_sat(a, a); }
Vector shift_left16(Vector a, int bits) { return wasm_i16x8_shl(a, bits); }
Vector shift_right16(Vector a, int bits) { return wasm_u16x8_shr(a, bits); }

Vector add32(Vector a, Vector b) { return wasm_i32x4_add(a, b); }
Vector sub32(Vector a, Vector b) { return wasm_i32x4_sub(a, b); }
Vector shift_left32(Vector a, int bits) { return wasm_i32x4_shl(a, bits); }
Vector shift_right32(Vector a, int bits) { return wasm_u32x4_shr(a, bits); }
Vector shift_signed32(Vector a, int bits) { return wasm_i32x4_shr(a, bits); }
Vector is_zero32(Vector a) { return wasm_i32x4_eq(a, splat32(0)); }
std::uint64_t positive_ints(Vector a) { return wasm_i32x4_bitmask(wasm_i32x4_gt(a, splat32(0))); }
Vector float_bits32(Vector a) { return wasm_f32x4_convert_i32x4(a); }
Vector narrow(Vector low, Vector high) { return wasm_i16x8_narrow_i32x4(low, high); }
std::int32_t sum32(Vector a) {
  const Vector halves = add32(a, wasm_i32x4_shuffle(a, a, 2, 3, 0, 1));
  return wasm_i32x4_extract_lane(add32(halves, wasm_i32x4_shuffle(halves, halves, 1, 0, 3, 2)), 0);
}

struct Dot {
  Vector sums = splat32(0);

  void add(Vector a, Vector b) { sums = add32(sums, wasm_i32x4_dot_i16x8(a, b)); }
  [[nodiscard]] Vector total() const { return sums; }
};

}  // namespace
}  // namespace nardy

#include "eval/kernels/vector/tier.hpp"

namespace nardy {

constinit const Kernels kSimd128Kernels = vector_kernels("simd128", portable_threats);

}  // namespace nardy

#endif
