// The networks' inner loops, compiled once for each instruction set.
//
// All arithmetic is on integers, so every tier gives the same bits in any order of work. This
// header has no inline function: the linker could hand its AVX2 copy to an older processor.
#pragma once

#include <cstddef>
#include <cstdint>

namespace nardy {

inline constexpr int kMostInputs = 384;
inline constexpr int kInputStep = 64;  ///< The inputs are a multiple of this many.
inline constexpr int kMaxWidth = 2048;
inline constexpr int kPruningWidth = 128;

// Each layer is computed a tile of outputs at a time, and is a whole number of tiles wide.
inline constexpr int kFirstTile = 128;
inline constexpr int kSecondTile = 64;
inline constexpr int kThirdTile = 32;
inline constexpr int kOutputTile = 16;
inline constexpr int kMaxUpperWidth = 256;

/// A first layer. Tile t holds the t-th run of 64 units from each half of the layer, which are the
/// units that two sides exchange. The biases and the sums are in that order too.
struct SparseLayer {
  const std::int16_t* rows;  ///< [tiles][inputs][kFirstTile]
  const std::int16_t* biases;
  int inputs;
  int width;
};

/// First-layer sums, to be brought from the inputs `before` to the inputs `now`, each under 128.
struct Update {
  const std::uint8_t* now;
  std::uint8_t* before;  ///< Gets a copy of `now`.
  std::int16_t* sums;
  bool afresh;  ///< Start from the biases, whatever `before` and `sums` hold.
};

/// A layer over the positive part of 16-bit inputs. Its weights are [tiles][inputs / 2][tile][2],
/// which is the order that a multiply-add of pairs wants.
struct DenseLayer {
  const std::int16_t* weights;
  const std::int32_t* biases;
  int width;
};

/// The layers after the first.
struct UpperLayers {
  DenseLayer second;
  DenseLayer third;
  DenseLayer output;
  int shift;     ///< The sums of the second and third layers are shifted right by this much.
  bool squared;  ///< Whether a second-layer unit is x^2 / 2^15, rounded, and not x, for x > 0.
};

struct PruningLayers {
  const std::int16_t* rows;    ///< [inputs][kPruningWidth]
  const std::int16_t* output;  ///< [kPruningWidth]
};

/// The plays of a roll, for the pruning network to score.
struct PlaysToScore {
  const std::int16_t* sums;    ///< The first layer's, before the roll.
  const std::uint8_t* counts;  ///< The mover's.
  std::uint32_t targets;       ///< The points where it would hit.
  int on_bar;                  ///< The opponent's checkers there.
  const void* fans;            ///< As in a PlayList.
  std::size_t fan_count;
};

/// A score times 2^32 plus the bits of its play, so that the order is total and the same
/// everywhere.
using ScoredPlay = std::int64_t;

struct BestTwo {
  ScoredPlay first;
  ScoredPlay second;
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

// Where each part of a side's row of input set 2 begins.
inline constexpr int kRulesAt = 130;
inline constexpr int kRaceAt = 137;
inline constexpr int kContactAt = 151;
inline constexpr int kTimingAt = 186;
inline constexpr int kPointsAt = 208;
inline constexpr int kSideInputs = 256;

/// The boards that fill the widest tier's vectors.
inline constexpr std::size_t kMostBoardsEncoded = 32;

/// A side's checkers, and those of its features that need more than a byte on the way.
struct SideRecord {
  std::uint8_t count[26];  // NOLINT(*-avoid-c-arrays)
  std::uint8_t quarter_pips;
  std::uint8_t margin;  ///< In the race, plus 48.
  std::uint8_t lead;    ///< In pips, plus 16, and at most 32.
  std::uint8_t contact;
  std::uint16_t padding;
};

struct SideEncoding {
  bool is_backgammon;
  const std::uint8_t* rule_inputs;
  const std::uint8_t* limits;  ///< Of each input.
};

struct Kernels {
  const char* name;

  /// Makes `sides` updates for each of up to kMostBoardsEncoded boards, in order, and writes each
  /// board's units. With one side they are its sums. With two, x is the first's sums plus the
  /// second's with their halves exchanged, and a unit is (2x)^2 / 2^15, rounded, for x > 0. Those
  /// steps saturate, and none wraps.
  void (*activate)(const SparseLayer& layer, const Update* updates, int sides, int boards,
                   std::int16_t* units);

  /// Computes the outputs from the first-layer sums.
  void (*propagate)(const UpperLayers& layers, int width, const std::int16_t* sums,
                    std::int32_t* logits);

  /// Scores each play, in the order of their list.
  BestTwo (*score)(const PruningLayers& layers, const PlaysToScore& plays, ScoredPlay* scored);

  /// The slowest of backgammon's inputs to compute.
  Threats (*threats)(const Attack& attack);

  /// Writes the rows of `sides_at_once` sides, in which each board's two follow one another. The
  /// portable tier has none, and encodes one board at a time.
  std::size_t sides_at_once;
  void (*encode)(const SideEncoding& encoding, const SideRecord* sides, std::uint8_t* rows);
};

extern const Kernels kPortableKernels;
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;
extern const Kernels kNeonKernels;
extern const Kernels kSimd128Kernels;

Threats portable_threats(const Attack& attack);

/// Serves both x86 tiers.
Threats avx2_threats(const Attack& attack);

/// The best tier that this processor runs, or the one that NARDY_SIMD names.
/// Throws InvalidArgument if that one is unknown or cannot run here.
const Kernels& kernels();

}  // namespace nardy
