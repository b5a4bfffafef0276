// The kernels for NEON, which every arm64 processor has. vector/x86.hpp describes the operations.
#if defined(__aarch64__) || defined(_M_ARM64)

#include <arm_neon.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace nardy {
namespace {

using Vector = uint8x16_t;
constexpr std::ptrdiff_t kBytes = sizeof(Vector);

int16x8_t shorts(Vector a) { return vreinterpretq_s16_u8(a); }
int32x4_t ints(Vector a) { return vreinterpretq_s32_u8(a); }
Vector of_shorts(int16x8_t a) { return vreinterpretq_u8_s16(a); }
Vector of_ints(int32x4_t a) { return vreinterpretq_u8_s32(a); }

std::ptrdiff_t lowest_bit(std::uint64_t bits) { return std::countr_zero(bits); }

Vector load(const void* from) { return vld1q_u8(static_cast<const std::uint8_t*>(from)); }
void store(void* to, Vector value) { vst1q_u8(static_cast<std::uint8_t*>(to), value); }
Vector load_blocks(const std::uint8_t* from, std::ptrdiff_t /*stride*/) { return load(from); }
void store_blocks(std::uint8_t* to, std::ptrdiff_t /*stride*/, Vector block) { store(to, block); }

Vector splat8(int value) { return vdupq_n_u8(static_cast<std::uint8_t>(value)); }
Vector splat16(int value) { return of_shorts(vdupq_n_s16(static_cast<std::int16_t>(value))); }
Vector splat32(int value) { return of_ints(vdupq_n_s32(value)); }
Vector splat_pair(const std::int16_t* two) {
  std::int32_t both = 0;
  std::memcpy(&both, two, sizeof both);
  return splat32(both);
}

Vector bit_and(Vector a, Vector b) { return vandq_u8(a, b); }
Vector bit_or(Vector a, Vector b) { return vorrq_u8(a, b); }
Vector bit_xor(Vector a, Vector b) { return veorq_u8(a, b); }
Vector and_not(Vector a, Vector b) { return vbicq_u8(a, b); }

Vector add8(Vector a, Vector b) { return vaddq_u8(a, b); }
Vector sub8(Vector a, Vector b) { return vsubq_u8(a, b); }
Vector add_saturated8(Vector a, Vector b) { return vqaddq_u8(a, b); }
Vector sub_saturated8(Vector a, Vector b) { return vqsubq_u8(a, b); }
Vector min8(Vector a, Vector b) { return vminq_u8(a, b); }
Vector max8(Vector a, Vector b) { return vmaxq_u8(a, b); }
Vector greater8(Vector a, Vector b) {
  return vcgtq_s8(vreinterpretq_s8_u8(a), vreinterpretq_s8_u8(b));
}
Vector zip_low8(Vector a, Vector b) { return vzip1q_u8(a, b); }
Vector zip_high8(Vector a, Vector b) { return vzip2q_u8(a, b); }

// NEON cannot gather a bit from each lane, so each lane keeps its own bit and they are added up.
std::uint64_t equal_bytes(Vector a, Vector b) {
  const Vector places = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U));
  const Vector bits = vandq_u8(vceqq_u8(a, b), places);
  return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}
std::uint64_t positive_ints(Vector a) {
  const uint32x4_t places = vcombine_u32(vcreate_u32(0x2'0000'0001U), vcreate_u32(0x8'0000'0004U));
  return vaddvq_u32(vandq_u32(vcgtzq_s32(ints(a)), places));
}

Vector add16(Vector a, Vector b) {
  return vreinterpretq_u8_u16(vaddq_u16(vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b)));
}
Vector sub16(Vector a, Vector b) {
  return vreinterpretq_u8_u16(vsubq_u16(vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b)));
}
Vector mul16(Vector a, Vector b) {
  return vreinterpretq_u8_u16(vmulq_u16(vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b)));
}
Vector add_saturated16(Vector a, Vector b) { return of_shorts(vqaddq_s16(shorts(a), shorts(b))); }
Vector max16(Vector a, Vector b) { return of_shorts(vmaxq_s16(shorts(a), shorts(b))); }
Vector square16(Vector a) { return of_shorts(vqrdmulhq_s16(shorts(a), shorts(a))); }
Vector shift_left16(Vector a, int bits) {
  return vreinterpretq_u8_u16(vshlq_u16(vreinterpretq_u16_u8(a), shorts(splat16(bits))));
}
Vector shift_right16(Vector a, int bits) { return shift_left16(a, -bits); }

Vector add32(Vector a, Vector b) {
  return vreinterpretq_u8_u32(vaddq_u32(vreinterpretq_u32_u8(a), vreinterpretq_u32_u8(b)));
}
Vector sub32(Vector a, Vector b) {
  return vreinterpretq_u8_u32(vsubq_u32(vreinterpretq_u32_u8(a), vreinterpretq_u32_u8(b)));
}
Vector shift_left32(Vector a, int bits) {
  return vreinterpretq_u8_u32(vshlq_u32(vreinterpretq_u32_u8(a), vdupq_n_s32(bits)));
}
Vector shift_right32(Vector a, int bits) { return shift_left32(a, -bits); }
Vector shift_signed32(Vector a, int bits) {
  return of_ints(vshlq_s32(ints(a), vdupq_n_s32(-bits)));
}
Vector is_zero32(Vector a) { return vreinterpretq_u8_u32(vceqzq_s32(ints(a))); }
Vector float_bits32(Vector a) { return vreinterpretq_u8_f32(vcvtq_f32_s32(ints(a))); }
std::int32_t sum32(Vector a) { return vaddvq_s32(ints(a)); }
Vector narrow(Vector low, Vector high) {
  return of_shorts(vqmovn_high_s32(vqmovn_s32(ints(low)), ints(high)));
}

/// The products are kept apart, and their pairs are added once at the end.
struct Dot {
  int32x4_t low = vdupq_n_s32(0);
  int32x4_t high = vdupq_n_s32(0);

  void add(Vector a, Vector b) {
    low = vmlal_s16(low, vget_low_s16(shorts(a)), vget_low_s16(shorts(b)));
    high = vmlal_high_s16(high, shorts(a), shorts(b));
  }
  [[nodiscard]] Vector total() const { return of_ints(vpaddq_s32(low, high)); }
};

}  // namespace
}  // namespace nardy

#include "eval/kernels/vector/tier.hpp"

namespace nardy {

constinit const Kernels kNeonKernels = vector_kernels("neon", portable_threats);

}  // namespace nardy

#endif
