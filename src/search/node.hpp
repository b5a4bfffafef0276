// The values that searches take and give.
#pragma once

#include <tuple>
#include <vector>

#include "eval/chances.hpp"
#include "eval/query.hpp"
#include "search/cube_model.hpp"

namespace nardy {

/// A position with what it is played for.
struct Node {
  Board board;
  CubeInfo stakes;
  Line line = 0;

  [[nodiscard]] Query query() const { return {.board = &board, .line = line}; }

  /// With `result` from a play of the side on roll.
  [[nodiscard]] Node after(const Board& result) const {
    return {.board = result, .stakes = stakes.swapped(), .line = line};
  }
};

/// A roll to be played. The game must not be over.
struct RolledNode {
  const Node* node;
  Dice dice;
  bool only_for_luck = false;  ///< Then its play is always judged, and at the narrowest breadth.
};

/// A play and where it leads. The board and the chances have the opponent on roll.
struct ChosenPlay {
  Play play;
  Chances chances;
  bool judged = false;  ///< If not, the chances are unset.
  Board board;
};

/// How far the depths of a search disagree, in cubeless equity. It is left at 0 in trials, and for
/// any judge but a network.
struct Disagreement {
  float drift = 0;  ///< The searched value, less the evaluator's own.
  float scatter =
      0;  ///< The root mean square of what the last ply changed, a roll before the leaves.
};

/// A position's worth to the side on roll, before it rolls.
struct Assessment {
  Chances chances;
  CubeValues cube;  ///< `cube.best()` is the value.
  Disagreement disagreement{};
};

/// A play as last judged. The chances and the equity are the mover's.
struct RankedPlay {
  Play play;
  Board result;
  Chances chances;
  double equity = 0;
  Disagreement disagreement{};  ///< As the opponent sees it.
  int depth = 0;
  bool pinned = false;  ///< To be judged at full depth whatever the filters say.
};

/// The plays of one turn: deeper ones first, and then better ones.
using Ranking = std::vector<RankedPlay>;

/// Orders plays by value, and equal ones by how much they bear off, so that won games get finished.
inline auto preference(double value, const Board& result, Play play) {
  return std::tuple(value, result.theirs.off(), -result.theirs.pips, play.bits());
}

}  // namespace nardy
