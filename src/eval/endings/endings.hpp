// Positions whose value is computed rather than estimated.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "eval/board_map.hpp"
#include "eval/endings/bearoff.hpp"
#include "eval/evaluator.hpp"
#include "rules/any_game.hpp"

namespace nardy {

/// In long nardy too, no checker can then stand in another's way.
inline bool both_home(const Board& board) {
  return board.mine.all_home() && board.theirs.all_home();
}

/// Whether the two-sided table holds a solved board: a bear-off with no gammon left.
inline bool in_two_sided_table(const Board& board) {
  return both_home(board) && board.mine.off() > 0 && board.theirs.off() > 0;
}

/// The checkers that are left to the side with more of them.
inline int most_checkers_left(const Rules& rules, const Board& board) {
  return rules.checkers - std::min(board.mine.off(), board.theirs.off());
}

/// Whether so few checkers are left that the board may be solved.
inline bool is_short(const Rules& rules, const Board& board) {
  return board.finished() || most_checkers_left(rules, board) <= TwoSidedTable::kMostCheckers;
}

/// Whether Endings::exact() has an answer, which can be told without working it out.
bool is_solved(const Rules& rules, const Board& board);

/// Solves small endings, remembering what it has solved. One thread's own.
class Endings {
 public:
  Endings(const Rules& rules, Solving solving) : game_(rules), solving_(solving) {}

  /// The chances under best cubeless play, where they can be had exactly.
  std::optional<Chances> exact(const Board& board);

  /// Sets the chances as exact() does, or else from the one-sided table. False where neither
  /// applies.
  bool knows(const Board& board, Chances& chances) {
    return (is_short(game_.rules(), board) || both_home(board)) && look_up_or_solve(board, chances);
  }

 private:
  /// The best results of the throws that can be played, and how many throws cannot.
  struct Throws {
    ChanceSum played;
    int lost = 0;
  };

  /// Where the plays of each roll take the side on roll. A roll that cannot be played has none.
  struct Moves {
    std::vector<Side> results;
    std::array<std::uint16_t, kRollCount> ends;
  };

  bool look_up_or_solve(const Board& board, Chances& chances);
  [[nodiscard]] std::optional<Chances> looked_up(const Board& board) const;
  Moves list_moves(const Board& board) const;
  const Moves& race_moves(const Board& board);
  Throws play_throws(const Board& board);
  Chances solve(const Board& board);

  AnyGame game_;
  Solving solving_;
  BoardMap<Chances> solved_;

  /// In a race a side has the same moves against any opponent. A deque never moves its items.
  std::deque<Moves> race_moves_;
  BoardMap<const Moves*> moves_by_side_;
};

}  // namespace nardy
