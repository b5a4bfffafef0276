// A board as a picture, with the numbers of the side on roll.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "rules/position.hpp"

namespace nardy {

inline constexpr int kPictureWidth = 440;
inline constexpr int kPictureHeight = 340;

struct SvgOptions {
  std::optional<Play> play{};  ///< A legal one, drawn as arrows.
  std::optional<Dice> dice{};
  bool flipped = false;  ///< Seen from the opponent's seat.
  int width = kPictureWidth;
};

std::string svg_text(const Position& position, const SvgOptions& options);

/// Fills `uint8[kPictureHeight][kPictureWidth][3]`, for videos. It has no lettering, so a tall
/// stack's checkers overlap. Throws InvalidArgument for a die that is not 1 to 6.
void paint_pixels(const Position& position, std::span<const int> dice, std::uint8_t* image);

}  // namespace nardy
