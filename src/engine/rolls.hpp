// What each of the 21 rolls would bring: the reason why a position or a play is good.
#pragma once

#include <optional>
#include <vector>

#include "engine/engine.hpp"

namespace nardy {

struct RollRow {
  Dice dice;
  Play play;      ///< The best.
  double equity;  ///< The mover's, after it.
  bool in_full;   ///< Every die can be played, or the game is won before that.
};

/// A row for each of kRolls; none if the game is over.
std::vector<RollRow> roll_table(const Engine& engine, const Board& board,
                                const std::optional<Stakes>& stakes, int depth,
                                const Execution& execution);

/// The table of an opponent who does not double first, on the board that a play has left. `stakes`
/// are the mover's. Throws InvalidArgument if the play ended the game.
std::vector<RollRow> replies(const Engine& engine, const Board& after,
                             const std::optional<Stakes>& stakes, int depth,
                             const Execution& execution);

/// A caller adds `move` in its own form.
Json to_json(const RollRow& row);

}  // namespace nardy
