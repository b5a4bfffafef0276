// What a player may do when it has the choice.
#pragma once

#include <array>
#include <cstdint>

namespace nardy {

/// A roll with its play, or a cube action. A raccoon is a second beaver.
enum class ActionKind : std::uint8_t { kTurn, kDouble, kTake, kDrop, kBeaver };

/// In the order of the enum.
inline constexpr std::array kActionNames{"play", "double", "take", "drop", "beaver"};

}  // namespace nardy
