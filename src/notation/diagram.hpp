// A board as plain text, seen from the seat of the side on roll.
#pragma once

#include <span>
#include <string>

#include "rules/legality.hpp"
#include "rules/position.hpp"

namespace nardy {

/// X is on roll. `last` is O's last move in X's numbers: `o` marks a checker that came, and `*` one
/// that left.
std::string diagram(const Position& position, std::span<const Hop> last = {});

}  // namespace nardy
