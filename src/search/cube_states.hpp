// The stakes, sorted into states that each have a cube efficiency of their own.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "eval/network/logistic.hpp"
#include "search/cube_info.hpp"

namespace nardy {

inline constexpr int kOwners = 3;
inline constexpr int kMoneyStates = kOwners + 1;
inline constexpr int kDistances = 4;
inline constexpr int kCubeStates = kMoneyStates + (kDistances * kDistances * kOwners);

/// For money it is the Owner, or the next number for a centred cube under the Jacoby rule. In a
/// match it also tells whether each side is one, two, up to four or more cubes from winning.
constexpr int cube_state(const CubeInfo& stakes) {
  const int owner = static_cast<int>(stakes.owner);
  if (!stakes.is_match()) {
    return stakes.jacoby && stakes.owner == Owner::kNobody ? kOwners : owner;
  }
  const auto distance = [&](int away) {
    int doubles = 0;
    while (doubles + 1 < kDistances && (stakes.cube << doubles) < away) {
      ++doubles;
    }
    return doubles;
  };
  const int score = (distance(stakes.my_away) * kDistances) + distance(stakes.their_away);
  return kMoneyStates + (score * kOwners) + owner;
}

/// It can pass 1, since the model takes the share of gammons to stay as it is.
inline constexpr double kHighestEfficiency = 1.5;

/// How well the cube can be used from a position: the one free number of Janowski's model, for each
/// state. tools/cube_network.py trains the network that gives them.
///
/// It is high where the chances creep, as in containing a last checker, since a double then comes
/// near the take point. It is low where they leap, and 0 on a last roll.
struct Efficiencies {
  std::array<std::int32_t, kCubeStates> logits;

  static Efficiencies from(const std::int32_t* outputs) {
    Efficiencies efficiencies;
    std::copy_n(outputs, kCubeStates, efficiencies.logits.begin());
    return efficiencies;
  }

  [[nodiscard]] constexpr double at(const CubeInfo& stakes) const {
    return kHighestEfficiency * logistic(logits[cube_state(stakes)]);
  }
};

}  // namespace nardy
