// The boards that a roll's plays lead to, written as arrays.
#pragma once

#include <cstdint>
#include <span>

#include "rules/board.hpp"
#include "rules/play.hpp"
#include "rules/rules.hpp"

namespace nardy {

/// Writes the board array after each play, with the opponent on roll, and returns the end.
std::uint8_t* write_results(Variant variant, const Board& board, std::span<const Fan> fans,
                            std::uint8_t* rows);

}  // namespace nardy
