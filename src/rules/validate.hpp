// The door through which untrusted rules, boards and dice enter the engine.
#pragma once

#include <cstdint>

#include "rules/board.hpp"
#include "rules/dice.hpp"
#include "rules/rules.hpp"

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

}  // namespace nardy
