// How much a roll gained over an average one.
#pragma once

#include <optional>

#include "engine/engine.hpp"
#include "play/game_state.hpp"

namespace nardy::review {

/// By the best play of each roll at depth 0. A game's first roll has its `opening` rule, and its
/// luck includes winning the throw.
double luck_of(const Engine& engine, const Board& board, const Stakes& stakes, Dice dice,
               std::optional<OpeningRule> opening);

}  // namespace nardy::review
