// The kernels for NEON, which every arm64 processor has.
#if defined(__aarch64__) || defined(_M_ARM64)

#include <arm_neon.h>

#include <array>
#include <bit>
#include <cstddef>

#include "eval/kernels/kernels.hpp"

namespace nardy {
namespace {

constexpr std::ptrdiff_t kShorts = 8;
constexpr std::ptrdiff_t kTile = kWidthStep / kShorts;  // Vectors that stay in registers.
static_assert(kPruningWidth == kWidthStep);

using Tile = std::array<int16x8_t, kTile>;

int16x8_t positive(int16x8_t shorts) { return vmaxq_s16(shorts, vdupq_n_s16(0)); }

Tile load_tile(const std::int16_t* from) {
  Tile tile;
  for (std::ptrdiff_t i = 0; i < kTile; ++i) {
    tile[i] = vld1q_s16(from + (i * kShorts));
  }
  return tile;
}

void update(const std::int16_t* rows, int input_count, int width, const std::uint8_t* now,
            std::uint8_t* before, std::int16_t* sums) {
  struct Change {
    std::int16_t input;
    std::int16_t times;
  };
  std::array<Change, kMostInputs> changes;
  Change* changes_end = changes.data();
  for (int first = 0; first < input_count; first += 16) {
    // NEON has no movemask, but a narrowing shift leaves four bits for each byte.
    const uint8x16_t inputs = vld1q_u8(now + first);
    const uint16x8_t same = vreinterpretq_u16_u8(vceqq_u8(inputs, vld1q_u8(before + first)));
    const std::uint64_t nibbles = vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(same, 4)), 0);
    for (std::uint64_t differ = ~nibbles & 0x1111111111111111U; differ != 0; differ &= differ - 1) {
      const int input = first + (std::countr_zero(differ) / 4);
      *changes_end++ = {.input = static_cast<std::int16_t>(input),
                        .times = static_cast<std::int16_t>(now[input] - before[input])};
    }
    vst1q_u8(before + first, inputs);
  }

  for (std::ptrdiff_t column = 0; column < width; column += kWidthStep) {
    Tile tile = load_tile(sums + column);
    for (const Change* change = changes.data(); change != changes_end; ++change) {
      const std::int16_t* const row = rows + (std::ptrdiff_t{change->input} * width) + column;
      for (std::ptrdiff_t i = 0; i < kTile; ++i) {
        tile[i] = vmlaq_n_s16(tile[i], vld1q_s16(row + (i * kShorts)), change->times);
      }
    }
    for (std::ptrdiff_t i = 0; i < kTile; ++i) {
      vst1q_s16(sums + column + (i * kShorts), tile[i]);
    }
  }
}

void combine(const std::int16_t* mine, const std::int16_t* theirs, int width, std::int16_t* units) {
  const auto unit = [](const std::int16_t* one, const std::int16_t* other) {
    const int16x8_t sum = positive(vqaddq_s16(vld1q_s16(one), vld1q_s16(other)));
    const int16x8_t doubled = vqaddq_s16(sum, sum);
    return vqrdmulhq_s16(doubled, doubled);
  };
  const std::ptrdiff_t half = width / 2;
  for (std::ptrdiff_t i = 0; i < half; i += kShorts) {
    vst1q_s16(units + i, unit(mine + i, theirs + half + i));
    vst1q_s16(units + half + i, unit(mine + half + i, theirs + i));
  }
}

/// One tile of a dense layer's sums, over inputs that are not negative. Silent pairs are skipped.
template <std::size_t Outputs>
std::array<int32x4_t, Outputs / 4> dense(const DenseLayer& layer, const std::int16_t* inputs,
                                         int count, std::ptrdiff_t first_output) {
  std::array<std::uint16_t, kMaxWidth / 2> live;
  std::uint16_t* live_end = live.data();
  for (int even = 0; even < count; even += 2) {
    *live_end = static_cast<std::uint16_t>(even);
    live_end += static_cast<int>((inputs[even] | inputs[even + 1]) != 0);
  }

  std::array<int32x4_t, Outputs / 4> sums;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    sums[i] = vld1q_s32(layer.biases + first_output + (4 * i));
  }
  for (const std::uint16_t* even = live.data(); even != live_end; ++even) {
    const std::int16_t* const row = layer.weights + (first_output * count) + (*even * Outputs);
    for (std::size_t i = 0; i < sums.size(); i += 2) {
      const int16x8x2_t weights = vld2q_s16(row + (i * kShorts));
      for (std::size_t half = 0; half < 2; ++half) {
        sums[i] = vmlal_n_s16(sums[i], vget_low_s16(weights.val[half]), inputs[*even + half]);
        sums[i + 1] = vmlal_high_n_s16(sums[i + 1], weights.val[half], inputs[*even + half]);
      }
    }
  }
  return sums;
}

template <std::size_t Outputs>
void hidden(const DenseLayer& layer, const std::int16_t* inputs, int count, int shift,
            std::int16_t* units) {
  const auto narrow = [by = vdupq_n_s32(-shift)](int32x4_t sums) {
    return vqmovn_s32(vshlq_s32(sums, by));
  };
  for (std::ptrdiff_t out = 0; out < layer.width; out += Outputs) {
    const auto sums = dense<Outputs>(layer, inputs, count, out);
    for (std::size_t i = 0; i < sums.size(); i += 2) {
      const int16x8_t narrowed = vcombine_s16(narrow(sums[i]), narrow(sums[i + 1]));
      vst1q_s16(units + out + (4 * i), positive(narrowed));
    }
  }
}

void propagate(const UpperLayers& layers, int width, const std::int16_t* sums,
               std::int32_t* logits) {
  std::array<std::int16_t, kMaxWidth> first;
  for (std::ptrdiff_t unit = 0; unit < width; unit += kShorts) {
    vst1q_s16(&first[unit], positive(vld1q_s16(sums + unit)));
  }
  std::array<std::int16_t, kMaxUpperWidth> second;
  std::array<std::int16_t, kMaxUpperWidth> third;
  hidden<kSecondTile>(layers.second, first.data(), width, layers.shift, second.data());
  for (std::ptrdiff_t unit = 0; layers.squared && unit < layers.second.width; unit += kShorts) {
    const int16x8_t units = vld1q_s16(&second[unit]);
    vst1q_s16(&second[unit], vqrdmulhq_s16(units, units));
  }
  hidden<kThirdTile>(layers.third, second.data(), layers.second.width, layers.shift, third.data());
  for (std::ptrdiff_t out = 0; out < layers.output.width; out += kOutputTile) {
    const auto outputs = dense<kOutputTile>(layers.output, third.data(), layers.third.width, out);
    vst1q_s32(logits + out, outputs[0]);
    vst1q_s32(logits + out + 4, outputs[1]);
  }
}

void score(const PruningLayers& layers, const std::int16_t* sums, const RowSwap* stem,
           int stem_count, const RowSwap* ends, int end_count, std::int32_t* scores) {
  const auto swapped = [&](int16x8_t hidden, RowSwap swap, std::ptrdiff_t i) {
    const auto part = [&](std::ptrdiff_t row) {
      return vld1q_s16(layers.rows + (row * kPruningWidth) + (i * kShorts));
    };
    return vaddq_s16(vsubq_s16(hidden, part(swap.removed)), part(swap.added));
  };
  Tile shared = load_tile(sums);
  for (int step = 0; step < stem_count; ++step) {
    for (std::ptrdiff_t i = 0; i < kTile; ++i) {
      shared[i] = swapped(shared[i], stem[step], i);
    }
  }
  for (int end = 0; end < end_count; ++end) {
    int32x4_t low = vdupq_n_s32(0);
    int32x4_t high = low;
    for (std::ptrdiff_t i = 0; i < kTile; ++i) {
      const int16x8_t hidden = positive(swapped(shared[i], ends[end], i));
      const int16x8_t weights = vld1q_s16(layers.output + (i * kShorts));
      low = vmlal_s16(low, vget_low_s16(hidden), vget_low_s16(weights));
      high = vmlal_high_s16(high, hidden, weights);
    }
    scores[end] = vaddvq_s32(vaddq_s32(low, high));
  }
}

Threats threats(const Attack& attack) { return kPortableKernels.threats(attack); }

}  // namespace

const Kernels kNeonKernels{.name = "neon",
                           .update = update,
                           .combine = combine,
                           .propagate = propagate,
                           .score = score,
                           .threats = threats};

}  // namespace nardy

#endif
