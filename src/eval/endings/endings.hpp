// Positions whose value is computed rather than estimated.
#pragma once

#include <array>
#include <numeric>
#include <optional>
#include <unordered_map>

#include "eval/board_key.hpp"
#include "eval/endings/bearoff.hpp"
#include "support/lazy.hpp"

namespace nardy {

/// A small ending can take milliseconds to solve, which self-play cannot spare.
enum class Solving : std::uint8_t { kTablesOnly, kSmallEndings };

/// Solves small endings, remembering what it has solved. One thread's own.
template <Game G>
class Endings {
 public:
  Endings(const G& game, Solving solving) : game_(game), solving_(solving) {}

  /// The chances under best cubeless play, where they can be had exactly.
  std::optional<Chances> exact(const Board& board) {
    if (!is_short(game_, board)) {
      return std::nullopt;
    }
    if (const std::optional<Chances> chances = looked_up(board)) {
      return chances;
    }
    if (solving_ == Solving::kTablesOnly || !is_small(board)) {
      return std::nullopt;
    }
    if (solved_.size() > kMostRemembered) {
      solved_.clear();
    }
    return solve(board);
  }

  /// Whether exact() has an answer, which can be told without working it out.
  static bool is_solved(const G& game, const Board& board) {
    return is_short(game, board) && (board.finished() || in_table(board) || is_small(board));
  }

  /// Whether the two-sided table holds a solved board: a bear-off with no gammon left.
  static bool in_table(const Board& board) {
    return both_home(board) && board.mine.off() > 0 && board.theirs.off() > 0;
  }

  /// As exact(), or else from the one-sided table where that applies.
  std::optional<Chances> known(const Board& board) {
    const std::optional<Chances> chances = exact(board);
    return !chances && both_home(board) ? lazy<OneSidedTable>().chances(board) : chances;
  }

  /// In long nardy too, no checker can then stand in another's way.
  static bool both_home(const Board& board) {
    return board.mine.all_home() && board.theirs.all_home();
  }

 private:
  static constexpr std::int64_t kMostPositions = 20'000;
  static constexpr std::size_t kMostRemembered = 400'000;

  static bool is_short(const G& game, const Board& board) {
    const int fewest_off = std::min(board.mine.off(), board.theirs.off());
    return board.finished() || game.rules().checkers - fewest_off <= TwoSidedTable::kMostCheckers;
  }

  /// A hit could start the game afresh, so backgammon is solved only once it is a race.
  static bool is_small(const Board& board) {
    return !(G::kHits && G::in_contact(board)) &&
           futures(board.mine) * futures(board.theirs) <= kMostPositions;
  }

  static std::optional<Chances> looked_up(const Board& board) {
    if (board.finished()) {
      return Chances::certain(outcome<G>(board));
    }
    if (in_table(board)) {
      return Chances{.win = lazy<TwoSidedTable>().win(board)};
    }
    return std::nullopt;
  }

  /// How many arrangements a side's checkers could come to, moving only forward.
  static std::int64_t futures(const Side& side) {
    // ways[p]: the arrangements of the checkers so far in which the latest stands on p.
    std::array<std::int64_t, kColumns> ways{1};
    for (const Point point : Each(side.occupied)) {
      for (int checker = 0; checker < side.count[point]; ++checker) {
        std::partial_sum(ways.begin(), ways.begin() + point + 1, ways.begin());
      }
    }
    return std::accumulate(ways.begin(), ways.end(), std::int64_t{0});
  }

  /// The best results of the throws that can be played, and how many throws cannot.
  struct Turn {
    ChanceSum played;
    int lost = 0;
  };

  Turn best_turn(const Board& board) {
    Turn turn;
    // The recursion is as deep as the ending is long, so the buffer stays off the stack.
    const auto plays = std::make_unique<PlayList>();
    for (const Dice dice : kRolls) {
      game_.generate(board, dice, *plays);
      if ((*plays)[0] == Play::none()) {
        turn.lost += dice.weight();
        continue;
      }
      std::optional<Chances> best;
      plays->for_each([&](Play play) {
        const Chances chances = solve(after<G>(board, play)).flipped();
        best = !best || chances.equity() > best->equity() ? chances : best;
      });
      turn.played.add(best.value_or(Chances{}), dice.weight());
    }
    return turn;
  }

  Chances solve(const Board& board) {
    if (const std::optional<Chances> chances = looked_up(board)) {
      return *chances;
    }
    const BoardKey key(board);
    if (const auto found = solved_.find(key); found != solved_.end()) {
      return found->second;
    }
    Turn turn = best_turn(board);
    double throws = kThrows - turn.lost;
    if (turn.lost > 0) {
      // Two lost turns bring the same position back, so only the throws that move need weighing.
      const Turn reply = best_turn(board.swapped());
      if (const int moving = kThrows - reply.lost; moving > 0) {
        const double weight = static_cast<double>(turn.lost * moving) / kThrows;
        turn.played.add(reply.played.over(moving).flipped(), weight);
        throws += weight;
      }
    }
    return solved_[key] = throws > 0 ? turn.played.over(throws) : Chances{.win = 0.5F};
  }

  G game_;
  Solving solving_;
  std::unordered_map<BoardKey, Chances, BoardKey::Hash> solved_;
};

}  // namespace nardy
