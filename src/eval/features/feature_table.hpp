// Input set 2 by name: what follows the checker planes in a side's row, in order.
//
// Each input is cut off at its limit, so a first layer's sums have bounds that can be checked when
// weights are read. Everything from the contact features on is 0 in a race.
#pragma once

#include <array>

#include "eval/features/inputs.hpp"

namespace nardy::features {

struct Feature {
  const char* name;
  std::uint8_t limit;
  int count = 1;
};

// clang-format off
inline constexpr auto kRuleFeatures = std::to_array<Feature>({
    {"checkers fewer than 15", 14}, {"fewer than 9", 8}, {"fewer than 4", 3},
    {"block is home, never or free", 1, 3}, {"any double frees a second from the head", 1}});

inline constexpr auto kRaceFeatures = std::to_array<Feature>({
    {"pips / 4", 93}, {"pips to get home / 4", 71}, {"pips to get home", 24},
    {"crossovers", 45}, {"last point", 25}, {"checkers left, short of 8", 8},
    {"short of 4", 4}, {"an odd number left", 1},
    {"contact", 1}, {"margin in the race, were it on roll", 48}, {"lead in pips", 32},
    {"winning margin in a pure race", 24}, {"home first", 1}, {"has borne off", 1}});

inline constexpr auto kLongNardyFeatures = std::to_array<Feature>({
    {"for each die, points that can play it, and those with a spare", 10, 12},
    {"dice that cannot be played", 6}, {"dice that give up a point", 6},
    {"checkers with under one, two and three dice to leave by", 15, 3},
    {"throws denied, summed over checkers / 8", 67}, {"most throws denied to a checker", 36},
    {"throws denied to the last checker", 36}, {"on the head beyond 7", 8}, {"beyond 10", 5},
    {"exits from the head closed", 6}, {"those times the checkers there / 2", 45},
    {"longest wall ahead", 10}, {"its length beyond 3", 7}, {"it is a block", 1},
    {"where it begins", 24}, {"checkers behind it", 15}, {"pips in hand past it / 4", 60},
    {"points in the opponent's way", 15}, {"points with a spare", 7}, {"leading point", 24},
    {"closed just ahead of the last checker", 6}, {"closed in its home", 6}});

inline constexpr auto kBackgammonFeatures = std::to_array<Feature>({
    {"throws that hit, hit outside its home, and hit twice", 36, 3},
    {"pips that the hits take / 16", 54}, {"throws that make a point", 36},
    {"throws that cannot be played in full", 36}, {"has a shot", 1},
    {"throws denied to the last two checkers, from the bar, and at worst", 36, 4},
    {"throws that would not enter, and that do not", 36, 2},
    {"longest prime ahead", 7}, {"its length beyond 3", 4}, {"it is full", 1},
    {"checkers behind it", 15}, {"a checker at its edge", 1},
    {"checkers yet to pass the opponent", 15}, {"their pips to pass / 4", 70},
    {"blots exposed", 12}, {"blots at home", 6}, {"blots exposed on its own side", 10},
    {"points in the opponent's way", 7}, {"has an anchor", 1}, {"best anchor", 7},
    {"further anchors", 5}, {"checkers in the opponent's home", 15},
    {"outfield pips / 2", 60}, {"outfield pips short of 20", 20}, {"checkers in the zone", 15},
    {"odd on the last point, and on the last two", 1, 2}, {"checkers on the last point", 5},
    {"gap before the last point", 7}});

/// A side's barrier is the stretch of six points ahead of its last checker with most closed.
inline constexpr auto kTimingFeatures = std::to_array<Feature>({
    {"for each die, the steps that spare checkers have", 10, 6},
    {"dice with no spare step", 6}, {"closed in the barrier", 6}, {"beyond 4", 2},
    {"where it begins", 24}, {"its gaps that are still empty", 6}, {"checkers behind it", 15},
    {"those within three points", 15}, {"their pips up to it / 2", 24},
    {"checkers behind five or six", 15}, {"their pips up to those / 2", 16},
    {"pips before its own barrier must break / 6", 32}, {"those / 2, short of 24", 24},
    {"spares on its own barrier", 12}, {"checkers that can still move freely", 15},
    {"checkers buried on the lowest two points", 15}, {"buried on the lowest three", 15}});

inline constexpr auto kLongNardyPointFeatures = std::to_array<Feature>({
    {"for each point held, the dice closed to it", 6, kHead},
    {"for each empty point, the spares that bear on it", 5, kHead}});

inline constexpr auto kBackgammonPointFeatures = std::to_array<Feature>({
    {"for each opposing blot, the throws that hit it on an open board / 3", 12, kHead},
    {"builders for each unmade point up to 11, then the dice closed to each point held", 5, kHead}});
// clang-format on

using Limits = std::array<std::uint8_t, kSideInputs>;

constexpr Limits limits_of(const auto&... groups) {
  Limits limits{};
  auto next = std::fill_n(limits.begin(), kSideCheckerInputs, kMaxCheckers);
  const auto append = [&](const auto& group) {
    for (const Feature& feature : group) {
      next = std::fill_n(next, feature.count, feature.limit);
    }
  };
  (append(groups), ...);
  return limits;
}

constexpr int count_of(const auto& group) {
  int count = 0;
  for (const Feature& feature : group) {
    count += feature.count;
  }
  return count;
}

/// In the order of Variant.
inline constexpr std::array kLimits{limits_of(kRuleFeatures, kRaceFeatures, kLongNardyFeatures,
                                              kTimingFeatures, kLongNardyPointFeatures),
                                    limits_of(kRuleFeatures, kRaceFeatures, kBackgammonFeatures,
                                              kTimingFeatures, kBackgammonPointFeatures)};
static_assert(kLimits[0].back() != 0 && kLimits[1].back() != 0, "every input has a name");

}  // namespace nardy::features
