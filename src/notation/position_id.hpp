// Checkers as a text lists them, and GNU Backgammon's Position ID.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "rules/position.hpp"

namespace nardy {

/// One side's checkers before the rules have judged them. Unless the text says how many are borne
/// off, the rest are.
struct Stacks {
  std::array<int, kColumns> count{};
  bool says_off = false;
};

/// The side on roll first.
using Sides = std::array<Stacks, 2>;

/// Throws InvalidPosition.
Position position_of(const Sides& sides, const Rules& rules);

/// The checkers that are still on the board.
Sides sides_of(const Board& board);

inline constexpr std::size_t kPositionIdLength = 14;

/// Whether it has the length and the characters of one.
bool is_position_id(std::string_view text);

/// `text` must pass is_position_id(). Throws ParseError.
Sides read_position_id(std::string_view text);

std::string position_id(const Board& board);

}  // namespace nardy
