#include "eval/patterns.hpp"

namespace nardy {

Threats threats(const Side& side, const Side& opponent) {
  const PointSet open = Backgammon::open_against(opponent);
  const PointSet targets = Backgammon::facing_set(opponent.blots());
  const PointSet unmade = between(3, 8) & ~side.stacked;
  const int waiting = side.count[kBar];

  // Where each die lands as the first step, and the points that may move second.
  std::array<PointSet, kFaces + 1> first{};
  std::array<PointSet, kFaces + 1> then{};
  for (int die = 1; die <= kFaces; ++die) {
    first[die] = ((waiting > 0 ? only(kBar) : side.occupied) >> die) & open;
    const PointSet freed = waiting > 1 ? only(kBar) : (side.occupied & kTrack) | first[die];
    then[die] = first[die] != 0 ? freed : 0;
  }

  // Filled roll by roll and summed afterwards, in loops that the compiler vectorises.
  constexpr int kLanes = 24;
  std::array<PointSet, kLanes> landings{};
  std::array<PointSet, kLanes> paired{};
  std::array<PointSet, kLanes> last{};
  for (int high = 1; high <= kFaces; ++high) {
    for (int low = 1; low < high; ++low) {
      const int roll = Dice::of(high, low).index();
      last[roll] = ((then[high] >> low) | (then[low] >> high)) & open;
      landings[roll] = first[high] | first[low] | last[roll];
      paired[roll] = first[high] & first[low];
    }
    const int roll = Dice::of(high, high).index();
    PointSet reached = first[high];
    PointSet movers = first[high] != 0 ? side.occupied & kTrack : 0;
    for (int step = 1; step < 4; ++step) {
      reached |= step >= waiting ? ((movers | reached) >> high) & open : 0;
    }
    landings[roll] = reached;
    last[roll] = (then[high] >> high) & open;
    paired[roll] = waiting > 2 ? 0 : ((movers & side.stacked) >> high) & open;
  }

  static constexpr auto kWeights = [] {
    std::array<int, kLanes> weights{};
    std::ranges::transform(kRolls, weights.begin(), &Dice::weight);
    return weights;
  }();
  const auto when = [](bool condition, int value) { return -static_cast<int>(condition) & value; };
  Threats found;
  for (int roll = 0; roll < kLanes; ++roll) {
    const PointSet hit = landings[roll] & targets;
    const PointSet made = (paired[roll] | (landings[roll] & side.occupied)) & unmade;
    // The exponent of a float is the highest set bit, and it needs no scalar instruction.
    const int best = (std::bit_cast<int>(static_cast<float>(static_cast<int>(hit))) >> 23) - 127;
    const int weight = kWeights[roll];
    found.hits += when(hit != 0, weight);
    found.hits_outside_home += when((hit & ~kHome) != 0, weight);
    found.double_hits += when((hit & (hit - 1)) != 0, weight);
    found.pips_taken += when(hit != 0, when(weight > 0, best) + when(weight > 1, best));
    found.points_made += when(made != 0, weight);
    found.cannot_finish += when(last[roll] == 0, weight);
  }
  return found;
}

}  // namespace nardy
