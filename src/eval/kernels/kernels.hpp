// The networks' inner loops, compiled once for each instruction set.
//
// All arithmetic is on integers and wraps, so every tier gives the same bits in any order. This
// header has no inline function: the linker could hand its AVX2 copy to an older processor.
#pragma once

#include <cstdint>

namespace nardy {

inline constexpr int kInputCount = 352;
inline constexpr int kWidthStep = 128;  ///< A first layer is a multiple of this wide.
inline constexpr int kMaxWidth = 1024;
inline constexpr int kSecondWidth = 64;
inline constexpr int kThirdWidth = 32;
inline constexpr int kOutputWidth = 8;  ///< Five outputs, padded to a whole vector.
inline constexpr int kSifterWidth = 128;

/// The fraction bits of the weights after the first layer.
inline constexpr int kWeightBits = 12;

/// A layer over the positive part of 16-bit inputs. Its weights are [inputs / 2][outputs][2],
/// which is the order that a multiply-add of pairs wants.
struct DenseLayer {
  const std::int16_t* weights;
  const std::int32_t* biases;
};

/// The layers after the first.
struct UpperLayers {
  DenseLayer second;
  DenseLayer third;
  DenseLayer output;
};

/// A checker's move, as the first-layer rows that it takes away and adds.
struct RowSwap {
  std::uint16_t removed;
  std::uint16_t added;
};

struct SifterLayers {
  const std::int16_t* rows;    ///< [inputs][kSifterWidth]
  const std::int16_t* output;  ///< [kSifterWidth]
};

/// A backgammon side and what stands in its way, as sets of points in its own numbering.
struct Attack {
  std::uint32_t occupied;
  std::uint32_t stacked;
  std::uint32_t open;
  std::uint32_t targets;
  std::uint32_t unmade;  ///< The points that it would like to make.
  int waiting;           ///< Its checkers on the bar.
};

/// What the side could do with its next roll. The counts are throws out of 36.
struct Threats {
  int hits;
  int hits_outside_home;
  int double_hits;
  int pips_taken;  ///< By the best hit of each throw, summed.
  int points_made;
  int cannot_finish;  ///< Throws with a die that has nowhere to land.
};

struct Kernels {
  const char* name;

  /// Brings first-layer `sums` from the inputs `before` to the inputs `now`, and copies those.
  void (*update)(const std::int16_t* rows, int width, const std::uint8_t* now, std::uint8_t* before,
                 std::int16_t* sums);

  /// Computes the kOutputWidth logits from the first-layer sums.
  void (*propagate)(const UpperLayers& layers, int width, const std::int16_t* sums,
                    std::int32_t* logits);

  /// Scores plays that make all the swaps of `stem` and then one of `ends`.
  void (*score)(const SifterLayers& layers, const std::int16_t* sums, const RowSwap* stem,
                int stem_count, const RowSwap* ends, int end_count, std::int32_t* scores);

  /// The dearest of backgammon's inputs, and one whose 21 rolls fit in a few vectors.
  Threats (*threats)(const Attack& attack);
};

extern const Kernels kPortableKernels;
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;
extern const Kernels kNeonKernels;

/// Serves both x86 tiers.
Threats avx2_threats(const Attack& attack);

/// The best tier that this processor runs, or the one that NARDY_SIMD names.
/// Throws InvalidArgument if that one is unknown or cannot run here.
const Kernels& kernels();

}  // namespace nardy
