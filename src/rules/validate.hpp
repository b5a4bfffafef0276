// The door through which untrusted rules, boards and dice enter the engine.
#pragma once

#include <cstdint>
#include <string>

#include "rules/board.hpp"
#include "rules/dice.hpp"
#include "rules/rules.hpp"
#include "support/error.hpp"

namespace nardy {

/// Throws InvalidArgument.
void check_rules(const Rules& rules);

/// Throws InvalidArgument.
Dice checked_dice(std::int64_t first, std::int64_t second);

/// Reads a board array. Throws InvalidPosition, naming the cause.
Board checked_board(const std::uint8_t* array, const Rules& rules);

bool has_start(const Rules& rules);

/// Throws InvalidArgument where the rules have no start.
Board start_board(const Rules& rules);

/// Row `row` of a batch. An error names the row.
inline Board board_at(const std::uint8_t* boards, std::size_t row, const Rules& rules) {
  try {
    return checked_board(boards + (row * kBoardBytes), rules);
  } catch (InvalidPosition& error) {
    error.locate("row {row}: ", {{"row", row}});
    throw;
  }
}

}  // namespace nardy
