// The kernels for WebAssembly's SIMD128. vector/x86.hpp describes the operations.
#ifdef __wasm_simd128__

#include <wasm_simd128.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace nardy {
namespace {

using Vector = v128_t;
constexpr std::ptrdiff_t kBytes = sizeof(Vector);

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

// V8 makes every load up to the next store before it computes with any of them. The shared kernels
// keep many sums in registers and store none, so it spills most of what they load. These two store
// often instead.
// NOLINTBEGIN(*-avoid-c-arrays)
namespace nardy {
namespace {

constexpr int kRowsAtOnce = 6;  ///< With their factors and a sum, 13 of x86's 16 registers.

struct ScaledRow {
  const std::int16_t* weights;
  int times;
};

/// Adds `count` rows to the sums, `Rows` in each pass, and the rest in one narrower pass.
template <int Rows>
void add_scaled(const ScaledRow* rows, int count, const SparseLayer& layer, std::int16_t* sums) {
  constexpr std::ptrdiff_t kStride = 8 * kShorts;
  const std::ptrdiff_t width = layer.width;
  const std::ptrdiff_t to_next_tile = (layer.inputs - 1) * kFirstTile;
  for (; count >= Rows; count -= Rows, rows += Rows) {
    const std::int16_t* from[Rows];
    Vector times[Rows];
    for (int row = 0; row < Rows; ++row) {
      from[row] = rows[row].weights;
      times[row] = splat16(rows[row].times);
    }
    for (std::int16_t* to = sums; to < sums + width; to += kStride) {
      for (std::ptrdiff_t i = 0; i < kStride; i += kShorts) {
        Vector sum = load(to + i);
        for (int row = 0; row < Rows; ++row) {
          sum = add16(sum, mul16(times[row], load(from[row] + i)));
        }
        store(to + i, sum);
      }
      const bool ends_tile = (to + kStride - sums) % kFirstTile == 0 && to + kStride < sums + width;
      for (const std::int16_t*& each : from) {
        each += kStride + (ends_tile ? to_next_tile : 0);
      }
    }
  }
  if constexpr (Rows > 1) {
    add_scaled<Rows - 1>(rows, count, layer, sums);
  }
}

void update_in_memory(const SparseLayer& layer, const Update& side) {
  if (side.afresh) {
    std::memcpy(side.sums, layer.biases, layer.width * sizeof(std::int16_t));
  }
  const std::ptrdiff_t words = layer.inputs / kInputStep;
  Changes changes;
  find_changes(side, words, changes);
  ScaledRow changed[kMostInputs];
  int count = 0;
  for (std::ptrdiff_t word = 0; word < words; ++word) {
    for_each_bit(changes.inputs[word], [&](std::ptrdiff_t bit) {
      const std::ptrdiff_t input = (word * kInputStep) + bit;
      changed[count++] = {.weights = layer.rows + (input * kFirstTile),
                          .times = changes.amounts[input]};
    });
  }
  add_scaled<kRowsAtOnce>(changed, count, layer, side.sums);
}

void activate_in_memory(const SparseLayer& layer, const Update* updates, int sides, int boards,
                        std::int16_t* units) {
  for (int board = 0; board < boards; ++board, updates += sides, units += layer.width) {
    for (int side = 0; side < sides; ++side) {
      update_in_memory(layer, updates[side]);
    }
    for (std::ptrdiff_t first = 0; first < layer.width; first += kFirstTile) {
      write_units(updates, sides, first, layer.width, units);
    }
  }
}

class HiddenInMemory {
 public:
  explicit HiddenInMemory(const std::int16_t* sums) {
#pragma unroll
    for (std::ptrdiff_t i = 0; i < kPruningWidth; i += kShorts) {
      store(sums_ + i, load(sums + i));
    }
  }

  [[gnu::noinline]] void apply(RowSwap swap) {
#pragma unroll
    for (std::ptrdiff_t i = 0; i < kPruningWidth; i += kShorts) {
      store(sums_ + i, after(swap, i));
    }
  }

  [[nodiscard]] std::int32_t score_after(RowSwap swap, const std::int16_t* output) const {
    Dot dot;
#pragma unroll
    for (std::ptrdiff_t i = 0; i < kPruningWidth; i += 2 * kShorts) {
      dot.add(positive(after(swap, i)), load(output + i));
      dot.add(positive(after(swap, i + kShorts)), load(output + i + kShorts));
      [[maybe_unused]] volatile Vector stored = dot.total();
    }
    return sum32(dot.total());
  }

 private:
  [[nodiscard]] Vector after(RowSwap swap, std::ptrdiff_t i) const {
    return add16(sub16(load(sums_ + i), load(swap.removed + i)), load(swap.added + i));
  }

  alignas(kBytes) std::int16_t sums_[kPruningWidth];
};

}  // namespace

constinit const Kernels kSimd128Kernels = [] {
  Kernels kernels = vector_kernels("simd128", portable_threats);
  kernels.activate = activate_in_memory;
  kernels.score = score_plays<HiddenInMemory>;
  return kernels;
}();

}  // namespace nardy
// NOLINTEND(*-avoid-c-arrays)

#endif
