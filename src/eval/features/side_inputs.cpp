// Input set 2, a board at a time: the definition of what kernels/vector/features.hpp must compute.
// feature_table.hpp names its inputs.
#include <functional>

#include "eval/features/basic_features.hpp"
#include "eval/features/feature_table.hpp"

namespace nardy {
namespace {

using namespace features;

static_assert(kRulesAt == kSideCheckerInputs && kRaceAt == kRulesAt + count_of(kRuleFeatures) &&
              kContactAt == kRaceAt + count_of(kRaceFeatures) &&
              kTimingAt == kContactAt + kContactInputs &&
              kPointsAt == kTimingAt + count_of(kTimingFeatures));
static_assert(count_of(kLongNardyFeatures) == kContactInputs &&
              count_of(kBackgammonFeatures) == kContactInputs);

/// The stretch of six points that has most of some closed points; of equals, the highest.
struct Barrier {
  explicit Barrier(PointSet obstacles) {
    // Each stretch's count, by its lowest point, is added up in binary: a set for each digit.
    const PointSet odd = obstacles ^ (obstacles >> 1);
    const PointSet low = odd ^ (obstacles >> 2);
    const PointSet high = (obstacles & (obstacles >> 1)) | (odd & (obstacles >> 2));
    const PointSet carry = low & (low >> 3);
    const PointSet ones = low ^ (low >> 3);
    const PointSet twos = high ^ (high >> 3) ^ carry;
    const PointSet fours = (high & (high >> 3)) | ((high ^ (high >> 3)) & carry);
    PointSet fullest = ~PointSet{0};
    for (const PointSet digit : {fours, twos, ones}) {
      const bool is_set = (fullest & digit) != 0;
      fullest &= is_set ? digit : fullest;
      strength = (2 * strength) + static_cast<int>(is_set);
    }
    if (strength >= 3) {
      stretch = (below(kFaces) << highest(fullest)) & kTrack;
      closed = obstacles & stretch;
    }
  }

  int strength = 0;
  PointSet stretch = 0;  ///< Empty, like `closed`, unless at least three are closed.
  PointSet closed = 0;
};

/// The points with a first, a second and a third checker that can leave at no great cost.
using Spares = std::array<PointSet, 3>;

Spares spares_of(const LongNardy& /*game*/, const Side& side, const Side& opponent) {
  const PointSet idle = side.occupied & ~LongNardy::facing_set(below(opponent.rearmost()));
  const Tally tally(side);
  return {side.stacked | idle, tally.more_than(2) & ~only(kHead),
          tally.more_than(3) & ~only(kHead)};
}

Spares spares_of(const Backgammon& /*game*/, const Side& side, const Side& opponent) {
  const PointSet idle = below(Backgammon::facing(opponent.rearmost()));
  const Tally tally(side);
  return {side.blots() | tally.more_than(2) | (side.occupied & idle),
          tally.more_than(3) | (side.stacked & idle), tally.more_than(4)};
}

/// Timing: in a fight of blocks or primes, the side with more spare moves keeps its block.
template <Game G>
void put_timing(const Side& side, PointSet open, const Spares& spares, const RunningSums& sums,
                const Barrier& ahead, const Barrier& own, Cursor out) {
  // The steps are the sum, over the points, of the spares there times the steps that each has. Both
  // are under four, so each is two sets: its binary digits.
  const auto [first, second, third] = spares;
  const PointSet odd_spares = first ^ second ^ third;
  const PointSet two_spares = (first & second) | ((first | second) & third);
  const std::uint64_t crossed = two_spares | (std::uint64_t{odd_spares} << 32);
  int dice_without = 0;
  for (int die = 1; die <= kFaces; ++die) {
    const PointSet once = open << die;
    const PointSet twice = once & (once << die);
    const PointSet odd = once ^ twice ^ (twice & (twice << die));
    const int steps = size_of(odd_spares & odd) +
                      (2 * std::popcount(crossed & (odd | (std::uint64_t{twice} << 32)))) +
                      (4 * size_of(two_spares & twice));
    out.put(steps);
    dice_without += static_cast<int>(steps == 0);
  }

  const Point edge = ahead.closed != 0 ? highest(ahead.closed) + 1 : kColumns;
  const Group behind = sums.within(edge);
  const int pips_to_edge = behind.pips - (edge * behind.checkers);
  const bool stuck = ahead.strength >= 5;
  out.put(dice_without, ahead.strength, above(ahead.strength, 4), highest(ahead.closed),
          size_of(ahead.stretch & open & ~side.occupied), behind.checkers,
          sums.within(edge, std::min(edge + 2, kBar)).checkers, pips_to_edge / 2,
          stuck ? behind.checkers : 0, stuck ? pips_to_edge / 2 : 0);

  // Spare pips: each checker can move down to the two point, unless it is stuck or part of the
  // barrier.
  const Point last_free = stuck ? edge - 1 : kBar;
  Group free = sums.within(3, last_free);
  int spares_on_barrier = 0;
  for (const Point point : Each(G::facing_set(own.closed))) {
    const int holders = point >= 3 && point <= last_free ? G::kCheckersToClose : 0;
    free.checkers -= holders;
    free.pips -= holders * point;
    spares_on_barrier += side.count[point] - G::kCheckersToClose;
  }
  const int in_hand = free.pips - (2 * free.checkers) + (stuck ? pips_to_edge : 0);
  out.put(in_hand / 6, above(24, in_hand / 2), spares_on_barrier, free.checkers,
          sums.within(1, 2).checkers, sums.within(1, 3).checkers);
}

void put_points(const LongNardy& /*game*/, const Side& side, const Side& /*opponent*/,
                PointSet open, PointSet spares, std::uint8_t* out) {
  const std::array counts{count_six_below(kTrack & ~open, side.occupied),
                          count_six_above(spares, open & ~side.occupied)};
  std::memcpy(out, counts.data(), sizeof counts);
}

void put_points(const Backgammon& /*game*/, const Side& side, const Side& opponent, PointSet open,
                PointSet spares, std::uint8_t* out) {
  constexpr PointSet kOwnSide = between(1, 11);
  for (const Point point : Each(Backgammon::facing_set(opponent.blots()))) {
    out[point - 1] = static_cast<std::uint8_t>((shots(point, side.occupied) + 2) / 3);
  }
  const PointBytes builders = count_six_above(spares, open & ~side.stacked & kOwnSide);
  PointBytes counts = count_six_below(kTrack & ~open, side.occupied & ~kOwnSide);
  std::ranges::transform(counts, builders, counts.begin(), std::bit_or());
  std::memcpy(out + kHead, counts.data(), sizeof counts);
}

template <Game G>
void encode_both(const G& game, const Board& board, std::uint8_t* inputs) {
  const bool contact = G::in_contact(board);
  const auto rules = rule_inputs(game.rules());
  const std::array sides{&board.mine, &board.theirs};
  const std::array barriers{Barrier(obstacles<G>(board.mine, board.theirs)),
                            Barrier(obstacles<G>(board.theirs, board.mine))};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const Side& side = *sides[i];
    const Side& opponent = *sides[1 - i];
    std::uint8_t* const row = inputs + (i * kSideInputs);
    put_planes(side.count, row);
    // In two parts, since GCC clears a longer run with a string instruction that is slow to start.
    std::memset(row + kContactAt, 0, kPointsAt - kContactAt);
    std::memset(row + kPointsAt, 0, kSideInputs - kPointsAt);
    std::ranges::copy(rules, row + kRulesAt);
    const RunningSums sums(side);
    put_race(side, sums, Cursor(row + kRaceAt));
    const int margin = margin_of(side, opponent);
    Cursor(row + kRaceAt + kRaceInputs)
        .put(contact, (margin + 48) / 2, std::clamp(lead_of(side, opponent), -16, 16) + 16,
             contact ? 0 : above(margin, 0) / 2, side.all_home() && !opponent.all_home(),
             side.off() > 0);
    if (contact) {
      const PointSet open = G::open_against(opponent);
      const Spares spares = spares_of(game, side, opponent);
      put_contact(game, side, opponent, sums, Cursor(row + kContactAt));
      put_timing<G>(side, open, spares, sums, barriers[i], barriers[1 - i],
                    Cursor(row + kTimingAt));
      put_points(game, side, opponent, open, spares[0], row + kPointsAt);
    }
  }

  const Limits limits = kLimits[static_cast<std::size_t>(game.rules().variant)];
  for (std::uint8_t* row : {inputs, inputs + kSideInputs}) {
    for (int i = kSideInputs / 2; i < kSideInputs; ++i) {
      row[i] = std::min(row[i], limits[i]);
    }
  }
}

// The features count many bits, which baseline x86-64 does slowly. So the same code is compiled a
// second time for the processors that run the vector kernels, with all that it calls inlined.
#if defined(NARDY_X86) && defined(__GNUC__)
#define NARDY_WITH_BIT_COUNTS __attribute__((target("avx2,popcnt,bmi,bmi2"), flatten))
#else
#define NARDY_WITH_BIT_COUNTS
#endif

template <Game G>
NARDY_WITH_BIT_COUNTS void encode_both_quickly(const G& game, const Board& board,
                                               std::uint8_t* inputs) {
  encode_both(game, board, inputs);
}

}  // namespace

template <Game G>
void encode_sides(const G& game, const Board& board, std::uint8_t* inputs) {
  (&kernels() == &kPortableKernels ? encode_both<G> : encode_both_quickly<G>)(game, board, inputs);
}

template void encode_sides(const LongNardy&, const Board&, std::uint8_t*);
template void encode_sides(const Backgammon&, const Board&, std::uint8_t*);

std::span<const std::uint8_t> feature_limits(Variant variant) {
  return std::span(kLimits[static_cast<std::size_t>(variant)]).subspan(kSideCheckerInputs);
}

}  // namespace nardy
