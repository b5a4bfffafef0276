// The search layer's entry points: they choose the game, and spread the work over threads.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "search/ranking.hpp"
#include "support/parallel.hpp"

namespace nardy {

/// Who judges, and how far ahead.
struct Player {
  Model model;  ///< Empty for the random player, who can only play rollouts.
  int depth = 0;
};

/// Throws InvalidArgument.
void check_depth(int depth);

/// One position.
Assessment assess(const Rules& rules, const Player& player, const Node& node,
                  const Execution& execution);

/// Assesses `count` positions. `node_at` and `deliver` are called from any thread, once an index.
void assess_all(const Rules& rules, const Player& player, std::size_t count,
                const std::function<Node(std::size_t)>& node_at,
                const std::function<void(std::size_t, const Assessment&)>& deliver,
                const Execution& execution);

/// Plays `count` rolls, in the manner of assess_all(). A finished game stays as it is.
void choose_all(const Rules& rules, const Player& player, std::size_t count,
                const std::function<std::pair<Node, Dice>(std::size_t)>& turn_at,
                const std::function<void(std::size_t, const Choice&)>& deliver,
                const Execution& execution);

/// Every legal play, best first; none if the game is over. The results in `pinned` reach full
/// depth.
Ranking rank_plays(const Rules& rules, const Player& player, const Node& node, Dice dice,
                   std::span<const Board> pinned, const Execution& execution);

/// The mover's equity after the best play of each of kRolls. The game must not be over.
std::array<double, kRollCount> roll_equities(const Rules& rules, const Player& player,
                                             const Node& node);

}  // namespace nardy
