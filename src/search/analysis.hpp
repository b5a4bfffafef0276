// Searches of many positions, spread over threads.
#pragma once

#include <functional>

#include "search/node.hpp"
#include "search/player.hpp"
#include "support/parallel.hpp"

namespace nardy {

/// Throws InvalidArgument.
void check_depth(int depth);

/// Assesses `count` positions. `node_at` and `deliver` are called from any thread, once an index.
void assess_all(const Rules& rules, const Player& player, std::size_t count,
                const std::function<Node(std::size_t)>& node_at,
                const std::function<void(std::size_t, const Assessment&)>& deliver,
                const Execution& execution);

/// Plays `count` rolls, in the manner of assess_all(). A finished game stays as it is.
void choose_all(const Rules& rules, const Player& player, std::size_t count,
                const std::function<std::pair<Node, Dice>(std::size_t)>& turn_at,
                const std::function<void(std::size_t, const ChosenPlay&)>& deliver,
                const Execution& execution);

}  // namespace nardy
