// The kernels for AVX2, with BMI.
#ifdef NARDY_X86

#include "eval/kernels/vector/x86.hpp"
// The operations come first.
#include "eval/kernels/vector/tier.hpp"

// NOLINTBEGIN(portability-simd-intrinsics)
namespace nardy {
namespace {

/// Eight sets of points, one for each of eight rolls.
struct RollSets {
  Vector bits;

  static RollSets each(std::uint32_t set) { return {_mm256_set1_epi32(static_cast<int>(set))}; }
  RollSets operator&(RollSets other) const { return {_mm256_and_si256(bits, other.bits)}; }
  RollSets operator|(RollSets other) const { return {_mm256_or_si256(bits, other.bits)}; }
  RollSets operator>>(Vector dice) const { return {_mm256_srlv_epi32(bits, dice)}; }
  [[nodiscard]] Vector empty() const { return _mm256_cmpeq_epi32(bits, _mm256_setzero_si256()); }
  [[nodiscard]] RollSets unless_empty(RollSets test) const {
    return {_mm256_andnot_si256(test.empty(), bits)};
  }
};

}  // namespace

Threats avx2_threats(const Attack& attack) {
  constexpr std::uint32_t kBarSet = 1U << kOnBar;
  constexpr std::uint32_t kOutsideHome = ~0x7FU;
  const std::uint32_t board_points = attack.occupied & ~kBarSet;
  const RollSets on_board = RollSets::each(board_points);
  const RollSets open = RollSets::each(attack.open);
  const RollSets starters = RollSets::each(attack.waiting > 0 ? kBarSet : board_points);
  const RollSets followers = RollSets::each(attack.waiting > 1 ? kBarSet : board_points);
  const RollSets may_go_on = RollSets::each(attack.waiting > 1 ? 0 : ~0U);
  const auto then = [&](RollSets first) {
    return (followers | (first & may_go_on)).unless_empty(first);
  };

  // The five counts share a lane, six bits each.
  Vector counts = _mm256_setzero_si256();
  Vector pips = _mm256_setzero_si256();
  const auto count = [&](Vector weights, RollSets landings, RollSets paired, RollSets second) {
    const RollSets hit = landings & RollSets::each(attack.targets);
    const RollSets later_hits = hit & RollSets{_mm256_sub_epi32(hit.bits, _mm256_set1_epi32(1))};
    const RollSets made = (paired | (landings & on_board)) & RollSets::each(attack.unmade);
    const RollSets flags =
        RollSets::each(1).unless_empty(hit) |
        RollSets::each(1U << 6).unless_empty(hit & RollSets::each(kOutsideHome)) |
        RollSets::each(1U << 12).unless_empty(later_hits) |
        RollSets::each(1U << 18).unless_empty(made) |
        (RollSets::each(1U << 24) & RollSets{second.empty()});
    counts = _mm256_add_epi32(counts, _mm256_mullo_epi16(flags.bits, weights));
    // A float's exponent is the highest set bit. Bit 0 is never set, so 24 bits hold it exactly.
    const Vector exponent =
        _mm256_srli_epi32(_mm256_castps_si256(_mm256_cvtepi32_ps(hit.bits)), 23);
    const Vector best = _mm256_subs_epu16(exponent, _mm256_set1_epi32(127));
    pips = _mm256_add_epi32(pips, _mm256_mullo_epi16(best, weights));
  };

  const auto count_pairs = [&](Vector high, Vector low, Vector weights) {
    const RollSets by_high = (starters >> high) & open;
    const RollSets by_low = (starters >> low) & open;
    const RollSets second = ((then(by_high) >> low) | (then(by_low) >> high)) & open;
    count(weights, by_high | by_low | second, by_high & by_low, second);
  };
  count_pairs(_mm256_setr_epi32(2, 3, 3, 4, 4, 4, 5, 5), _mm256_setr_epi32(1, 1, 2, 1, 2, 3, 1, 2),
              _mm256_set1_epi16(2));
  count_pairs(_mm256_setr_epi32(5, 5, 6, 6, 6, 6, 6, 0), _mm256_setr_epi32(3, 4, 1, 2, 3, 4, 5, 0),
              _mm256_setr_epi16(2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0, 0));

  const Vector dice = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 0, 0);
  const RollSets first = (starters >> dice) & open;
  const RollSets movers = on_board.unless_empty(first);
  RollSets landings = first;
  for (int step = 1; step < 4; ++step) {
    const RollSets allowed = RollSets::each(step >= attack.waiting ? attack.open : 0);
    landings = landings | (((movers | landings) >> dice) & allowed);
  }
  const RollSets pairs = movers & RollSets::each(attack.waiting > 2 ? 0 : attack.stacked);
  count(_mm256_setr_epi16(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0), landings,
        (pairs >> dice) & open, (then(first) >> dice) & open);

  const std::int32_t packed = sum32(counts);
  return {.hits = packed & 63,
          .hits_outside_home = (packed >> 6) & 63,
          .double_hits = (packed >> 12) & 63,
          .pips_taken = sum32(pips),
          .points_made = (packed >> 18) & 63,
          .cannot_finish = packed >> 24};
}

constinit const Kernels kAvx2Kernels = vector_kernels("avx2", avx2_threats);

}  // namespace nardy
// NOLINTEND(portability-simd-intrinsics)

#endif
