// The engine as an opponent: its plays, its cube and its answer to a resignation.
#pragma once

#include <array>

#include "engine/engine.hpp"
#include "play/action.hpp"
#include "play/game_state.hpp"

namespace nardy {

/// What a take, a drop and a beaver are worth to whoever answers a double, or the last of the
/// `beavers` that followed it. The advice is that for the first double.
std::array<double, 3> answer_equities(const CubeAdvice& advice, int beavers);

/// What a player does next.
struct Intent {
  const char* action;        ///< As the `game` command names it.
  Play play = Play::none();  ///< For "play".
};

/// Each board and stakes is seen by the side on roll, so a double is answered from the doubler's
/// view. The engine and the execution must outlive it.
struct Opponent {
  const Engine& engine;
  int depth;
  const Execution& execution;
  bool uses_cube = true;  ///< If not, it never doubles and takes every double.

  [[nodiscard]] Play play(const Board& board, const Stakes& stakes, Dice dice) const;
  [[nodiscard]] bool doubles(const Board& board, const Stakes& stakes) const;
  [[nodiscard]] ActionKind answer(const Board& board, const CubeOffer& offer) const;

  /// Whether a loss at that level brings as much as playing on would.
  [[nodiscard]] bool accepts(const GameState& state, Resignation resignation) const;

  /// For whoever is to act. Throws InvalidArgument if the game is over.
  [[nodiscard]] Intent decide(const GameState& state) const;
};

/// A finished game that the side on roll has lost at this level.
Board lost_board(const Rules& rules, int level);

}  // namespace nardy
