// The exact value of a solved ending with the cube in play, for money and in matches.
#pragma once

#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "eval/endings/endings.hpp"
#include "search/cube_model.hpp"

namespace nardy {

/// Solves what it is asked and remembers it. One thread's own.
class CubeSolver {
 public:
  CubeSolver(const Rules& rules, const CubeModel& cube) : game_(rules), cube_(cube) {}

  /// The board must be unfinished, and one that is_solved().
  CubeValues decide(const Board& board, const CubeInfo& stakes);

 private:
  static constexpr std::size_t kMostRemembered = std::size_t{32} << 20;  ///< Bytes.
  static constexpr std::size_t kEntryBytes = 144;

  /// A blocked side passes with the board unchanged. At most this many passes in a row are
  /// followed.
  static constexpr int kLostTurns = 16;

  struct Level;

  /// Money values grow with the cube, so levels that differ in nothing else are solved once.
  struct Link {
    Level* level = nullptr;
    double scale = 1;
  };

  /// One state of the cube and the score, seen by the side on roll.
  struct Level {
    CubeInfo stakes;
    double cashed = 0;
    Link swapped;
    Link doubled;  ///< Empty unless it may double.

    PairTable bear_offs;  ///< Their values before the cube decision.
    int solved_pips = 0;
    PairTable::Values replies;  ///< The opponent's mean values, in the run that is being solved.

    /// For other endings, the sum of the values of the throws that can be played, and how many
    /// throws cannot.
    BoardMap<std::pair<double, int>> others;
  };

  Link level_of(CubeInfo stakes);
  template <typename Hold>
  static double best_action(Level& level, const Hold& hold);
  double value(Level& level, const Board& board, int lost_turns);
  double holding(Level& level, const Board& board, int lost_turns);
  std::pair<double, int> play_throws(Level& level, const Board& board);
  const PairTable& bear_offs(Level& level, const Board& board);
  static void solve_bear_offs(std::span<Level* const> family, int pips);

  AnyGame game_;
  CubeModel cube_;
  std::deque<Level> levels_;  ///< A deque, since levels point at each other.
  std::size_t remembered_ = 0;
};

}  // namespace nardy
