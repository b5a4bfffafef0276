// A small number for each of many sides, one byte a side, and arithmetic on all of them at once.
#pragma once

#include <cstddef>
#include <cstdint>

// NOLINTBEGIN(*-avoid-c-arrays, *-explicit-*, misc-definitions-in-headers)
namespace nardy {
namespace {

/// Yes or no for each side, as 255 or 0.
struct Flags {
  Vector lanes;
};

/// Arithmetic wraps, unless a function says otherwise.
struct Bytes {
  Bytes() = default;
  Bytes(int same) : lanes(splat8(same)) {}
  explicit Bytes(Vector each) : lanes(each) {}

  Vector lanes;
};

Flags nowhere() { return {splat8(0)}; }
Flags everywhere() { return {splat8(-1)}; }
Flags operator&(Flags a, Flags b) { return {bit_and(a.lanes, b.lanes)}; }
Flags operator|(Flags a, Flags b) { return {bit_or(a.lanes, b.lanes)}; }
Flags operator~(Flags a) { return {bit_xor(a.lanes, splat8(-1))}; }
Flags unless(Flags a, Flags b) { return {and_not(a.lanes, b.lanes)}; }
bool any(Flags a) { return equal_bytes(a.lanes, splat8(-1)) != 0; }

Bytes operator+(Bytes a, Bytes b) { return Bytes(add8(a.lanes, b.lanes)); }
Bytes operator-(Bytes a, Bytes b) { return Bytes(sub8(a.lanes, b.lanes)); }
void operator+=(Bytes& a, Bytes b) { a = a + b; }

/// One more where the flag is set.
Bytes operator+(Bytes a, Flags b) { return Bytes(sub8(a.lanes, b.lanes)); }
void operator+=(Bytes& a, Flags b) { a = a + b; }

/// Both must be under 128.
Flags operator>(Bytes a, Bytes b) { return {greater8(a.lanes, b.lanes)}; }

/// The number where the flag is set, and otherwise 0.
Bytes operator&(Bytes a, Flags b) { return Bytes(bit_and(a.lanes, b.lanes)); }
Bytes unless(Bytes a, Flags b) { return Bytes(and_not(a.lanes, b.lanes)); }
Bytes choose(Flags which, Bytes yes, Bytes no) {
  return Bytes(bit_or((yes & which).lanes, unless(no, which).lanes));
}

Bytes min(Bytes a, Bytes b) { return Bytes(min8(a.lanes, b.lanes)); }
Bytes max(Bytes a, Bytes b) { return Bytes(max8(a.lanes, b.lanes)); }
Bytes above(Bytes value, Bytes threshold) {
  return Bytes(sub_saturated8(value.lanes, threshold.lanes));
}
Bytes saturated_sum(Bytes a, Bytes b) { return Bytes(add_saturated8(a.lanes, b.lanes)); }
Bytes low_bits(Bytes a, int bits) { return Bytes(bit_and(a.lanes, splat8((1 << bits) - 1))); }
Bytes operator>>(Bytes a, int bits) {
  return low_bits(Bytes(shift_right16(a.lanes, bits)), 8 - bits);
}

/// (a + b) / 2, though the sum may not fit a byte.
Bytes half_sum(Bytes a, Bytes b) {
  return Bytes(bit_and(a.lanes, b.lanes)) + (Bytes(bit_xor(a.lanes, b.lanes)) >> 1);
}

/// A sum of products, in 16 bits a side.
class Products {
 public:
  void add(Bytes a, Bytes b) {
    const Vector low = splat16(255);
    even_ = add16(even_, mul16(bit_and(a.lanes, low), bit_and(b.lanes, low)));
    odd_ = add16(odd_, mul16(shift_right16(a.lanes, 8), shift_right16(b.lanes, 8)));
  }

  /// The result must fit a byte.
  Bytes operator>>(int bits) const {
    return Bytes(bit_or(shift_right16(even_, bits), shift_left16(shift_right16(odd_, bits), 8)));
  }

 private:
  Vector even_ = splat16(0);
  Vector odd_ = splat16(0);
};

Products operator*(Bytes a, Bytes b) {
  Products product;
  product.add(a, b);
  return product;
}

/// The two sides of a board are neighbours, so each finds its opponent's value by a swap.
Vector swap_neighbours(Vector lanes) {
  return bit_or(shift_left16(lanes, 8), shift_right16(lanes, 8));
}
Flags opposing(Flags a) { return {swap_neighbours(a.lanes)}; }

/// Transposes each block of 16 vectors as a square of 16 by 16 bytes.
void transpose(Vector (&square)[16]) {
  for (int round = 0; round < 4; ++round) {
    Vector zipped[16];
    for (std::ptrdiff_t i = 0; i < 8; ++i) {
      zipped[2 * i] = zip_low8(square[i], square[i + 8]);
      zipped[(2 * i) + 1] = zip_high8(square[i], square[i + 8]);
    }
    for (std::ptrdiff_t i = 0; i < 16; ++i) {
      square[i] = zipped[i];
    }
  }
}

/// From a row of `width` bytes for each side to a column for each of those bytes.
void read_columns(const std::uint8_t* rows, std::ptrdiff_t width, Bytes* columns) {
  for (std::ptrdiff_t first = 0; first < width; first += 16) {
    Vector square[16];
    for (std::ptrdiff_t i = 0; i < 16; ++i) {
      square[i] = load_blocks(rows + (i * width) + first, 16 * width);
    }
    transpose(square);
    for (std::ptrdiff_t i = 0; i < 16; ++i) {
      columns[first + i] = Bytes(square[i]);
    }
  }
}

/// And back, with each column cut off at its limit.
void write_rows(const Bytes* columns, const std::uint8_t* limits, std::ptrdiff_t width,
                std::uint8_t* rows) {
  for (std::ptrdiff_t first = 0; first < width; first += 16) {
    Vector square[16];
    for (std::ptrdiff_t i = 0; i < 16; ++i) {
      square[i] = columns[first + i].lanes;
    }
    transpose(square);
    const Vector most = load_blocks(limits + first, 0);
    for (std::ptrdiff_t i = 0; i < 16; ++i) {
      store_blocks(rows + (i * width) + first, 16 * width, min8(square[i], most));
    }
  }
}

}  // namespace
}  // namespace nardy
// NOLINTEND(*-avoid-c-arrays, *-explicit-*, misc-definitions-in-headers)
