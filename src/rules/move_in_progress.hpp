// A move that a person makes a step at a time, by naming points and not dice.
#pragma once

#include <span>
#include <vector>

#include "rules/legality.hpp"

namespace nardy {

struct MoveInProgress {
  Board board;                ///< The mover is still on roll.
  std::vector<Step> next;     ///< Those that lead to a legal move. None once it is complete.
  std::vector<int> unplayed;  ///< The dice left, playable or not, the higher first.

  /// Why the last of the steps was refused, if it was. The rest is as before that step.
  Verdict verdict;
};

/// Plays `steps`, each of one die, until one cannot lead to a legal move. Once the move is
/// complete, `verdict.play` is the generator's play with the same result. `shown` is as in judge().
MoveInProgress play_steps(const Rules& rules, const Board& board, Dice dice,
                          std::span<const Hop> steps, Numbering shown = {});

}  // namespace nardy
