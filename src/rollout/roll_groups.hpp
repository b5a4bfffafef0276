// Ways to split the 21 rolls into groups, of which a volatile turn plays the one that came.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "rollout/roll_set.hpp"
#include "rules/rules.hpp"

namespace nardy {

/// For each roll, its group.
using RollGroups = std::array<RollSet, kRollCount>;

/// From rolls that are separated by spaces, and groups by commas.
constexpr RollGroups roll_groups(std::string_view text) {
  RollGroups groups;
  while (!text.empty()) {
    const std::string_view group = text.substr(0, text.find(','));
    const RollSet rolls = RollSet::where([&](Dice dice) {
      const std::array name{static_cast<char>('0' + dice.high), static_cast<char>('0' + dice.low)};
      return group.find(name.data(), 0, name.size()) != std::string_view::npos;
    });
    for (const Dice dice : kRolls) {
      if ((rolls & RollSet::of(dice)).size() > 0) {
        groups[dice.index()] = rolls;
      }
    }
    text.remove_prefix(std::min(group.size() + 1, text.size()));
  }
  return groups;
}

inline constexpr RollGroups kOneGroup = [] {
  RollGroups groups;
  groups.fill(kEveryRoll);
  return groups;
}();

/// Ever larger groups, in the order of Variant. They were chosen by annealing, on some 70,000 turns
/// of trials in each game, so that the luck network's errors cancel best within a group.
inline constexpr std::array<std::array<RollGroups, 6>, 2> kRollGroups{{
    {roll_groups("11 22 66, 21 44, 31 65, 32 64, 33 41, 42 55, 43 51, 52 63, 53 61, 54 62"),
     roll_groups("11 53 64, 21 44 65, 22 41 63, 31 52 66, 32 54 61, 33 42 51, 43 55 62"),
     roll_groups("11 41 52 63 66, 21 22 43 65, 31 33 54 62, 32 44 51 64, 42 53 55 61"),
     roll_groups("11 32 41 44 52 63 65, 21 33 43 51 54 62 66, 22 31 42 53 55 61 64"),
     roll_groups("11 21 32 33 43 51 54 55 62 64 66, 22 31 41 42 44 52 53 61 63 65"), kOneGroup},
    {roll_groups("11 33 55, 21 65, 22 66, 31 62, 32 64, 41 63, 42 53, 43 51, 44 52, 54 61"),
     roll_groups("11 33 52, 21 53 64, 22 44 63, 31 42 65, 32 54 61, 41 55 62, 43 51 66"),
     roll_groups("11 33 41 55 62, 21 42 53 64, 22 43 51 65, 31 44 52 63, 32 54 61 66"),
     roll_groups("11 31 42 44 52 63 65, 21 33 43 51 54 55 62, 22 32 41 53 61 64 66"),
     roll_groups("11 21 32 33 43 51 54 55 62 64, 22 31 41 42 44 52 53 61 63 65 66"), kOneGroup},
}};

// A roll that was left out, or named twice, would bias every rollout.
static_assert(std::ranges::all_of(kRollGroups, [](const auto& sizes) {
  return std::ranges::all_of(sizes, [](const RollGroups& groups) {
    return std::ranges::all_of(kRolls, [&](Dice dice) {
      const RollSet own =
          RollSet::where([&](Dice other) { return groups[other.index()] == groups[dice.index()]; });
      return own == groups[dice.index()];
    });
  });
}));

}  // namespace nardy
