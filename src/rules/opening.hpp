// How a game begins, once each side has thrown one die to see who starts.
#pragma once

#include <array>
#include <cstdint>

namespace nardy {

/// Whether the starter rolls afresh, or plays the two dice of that throw, which are no double.
/// Either way the cube is not turned before the first play.
enum class OpeningRule : std::uint8_t { kReroll, kBothDice };

inline constexpr std::array kOpeningNames{"reroll", "both_dice"};

}  // namespace nardy
