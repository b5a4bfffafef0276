// The luck network: how much each of the 21 rolls changes the chances, without playing any.
#pragma once

#include <cstdint>

#include "eval/chances.hpp"
#include "eval/network/logistic.hpp"

namespace nardy {

/// For each roll: the change to the chance of a win, of a gammon, and of losing a gammon.
inline constexpr int kLuckParts = 3;
inline constexpr int kLuckOutputs = kRollCount * kLuckParts;

/// The outputs are this many times the changes, which are small, so as to keep their precision.
inline constexpr int kLuckScale = 8;

/// The estimates are not centred: their mean over the rolls is only near 0.
inline RollLuck luck_from(const std::int32_t* outputs, const Chances& possible) {
  constexpr float kUnit = 1.0F / (kLuckScale << kLogitBits);
  RollLuck luck;
  for (RollChange& change : luck) {
    change = {.win = static_cast<float>(outputs[0]) * kUnit,
              .win_gammon = static_cast<float>(outputs[1]) * (kUnit * possible.win_gammon),
              .lose_gammon = static_cast<float>(outputs[2]) * (kUnit * possible.lose_gammon)};
    outputs += kLuckParts;
  }
  return luck;
}

}  // namespace nardy
