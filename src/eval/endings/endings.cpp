#include "eval/endings/endings.hpp"

#include <array>
#include <memory>
#include <numeric>

#include "support/lazy.hpp"
#include "support/parallel.hpp"

namespace nardy {
namespace {

constexpr std::int64_t kMostPositions = 20'000;
constexpr std::size_t kMostRemembered = 200'000;
constexpr double kWorst = -4;  ///< Below any equity.

/// How many arrangements a side's checkers could come to, moving only forward.
std::int64_t futures(const Side& side) {
  // ways[p]: the arrangements of the checkers so far in which the latest stands on p.
  std::array<std::int64_t, kColumns> ways{1};
  for (const Point point : Each(side.occupied)) {
    for (int checker = 0; checker < side.count[point]; ++checker) {
      std::partial_sum(ways.begin(), ways.begin() + point + 1, ways.begin());
    }
  }
  return std::accumulate(ways.begin(), ways.end(), std::int64_t{0});
}

/// A hit could start the game afresh, so backgammon is solved only once it is a race.
bool is_small(const Rules& rules, const Board& board) {
  return !(rules.variant == Variant::kBackgammon && Backgammon::in_contact(board)) &&
         futures(board.mine) * futures(board.theirs) <= kMostPositions;
}

}  // namespace

bool is_solved(const Rules& rules, const Board& board) {
  return is_short(rules, board) &&
         (board.finished() || in_two_sided_table(board) || is_small(rules, board));
}

std::optional<Chances> Endings::exact(const Board& board) {
  if (!is_short(game_.rules(), board)) {
    return std::nullopt;
  }
  if (const std::optional<Chances> chances = looked_up(board)) {
    return chances;
  }
  if (solving_ == Solving::kTablesOnly || !is_small(game_.rules(), board)) {
    return std::nullopt;
  }
  if (solved_.size() > kMostRemembered) {
    solved_ = {};
    moves_by_side_ = {};
    race_moves_.clear();
  }
  return solve(board);
}

bool Endings::look_up_or_solve(const Board& board, Chances& chances) {
  if (const std::optional<Chances> solved = exact(board)) {
    chances = *solved;
    return true;
  }
  if (both_home(board)) {
    chances = lazy<OneSidedTable>().chances(board);
  }
  return both_home(board);
}

std::optional<Chances> Endings::looked_up(const Board& board) const {
  if (board.finished()) {
    return Chances::certain(game_.outcome(board));
  }
  if (in_two_sided_table(board)) {
    return Chances{.win = lazy<TwoSidedTable>().win(board)};
  }
  return std::nullopt;
}

Endings::Moves Endings::list_moves(const Board& board) const {
  Moves moves;
  // The recursion is as deep as the ending is long, so the buffer stays off the stack.
  const auto plays = std::make_unique<PlayList>();
  for (const Dice dice : kRolls) {
    game_.generate(board, dice, *plays);
    if (plays->fans()[0].die != 0) {
      plays->for_each([&](Play play) { moves.results.push_back(game_.after(board, play).theirs); });
    }
    moves.ends[dice.index()] = static_cast<std::uint16_t>(moves.results.size());
  }
  return moves;
}

const Endings::Moves& Endings::race_moves(const Board& board) {
  const BoardKey key({.mine = board.mine, .theirs = {}});
  if (const Moves* const* const known = moves_by_side_.find(key)) {
    return **known;
  }
  const Moves& moves = race_moves_.emplace_back(list_moves(board));
  moves_by_side_.insert(key, &moves);
  return moves;
}

Endings::Throws Endings::play_throws(const Board& board) {
  stop_if_asked();
  // Even without contact, the opponent's place can decide whether six in a row are allowed.
  const bool is_race = !game_.in_contact(board) && game_.rules().block != BlockRule::kHome;
  const Moves own = is_race ? Moves() : list_moves(board);
  const Moves& moves = is_race ? race_moves(board) : own;

  Throws throws;
  Board next{.mine = board.theirs, .theirs = {}};  // No solved ending has a hit.
  std::size_t place = 0;
  for (const Dice dice : kRolls) {
    const std::size_t end = moves.ends[dice.index()];
    throws.lost += place == end ? dice.weight() : 0;
    Chances best;
    for (double most = kWorst; place < end; ++place) {
      next.theirs = moves.results[place];
      const Chances chances = solve(next).flipped();
      if (chances.equity() > most) {
        best = chances;
        most = chances.equity();
      }
    }
    throws.played.add(best, dice.weight());
  }
  return throws;
}

Chances Endings::solve(const Board& board) {
  if (const std::optional<Chances> chances = looked_up(board)) {
    return *chances;
  }
  const BoardKey key(board);
  if (const Chances* found = solved_.find(key)) {
    return *found;
  }
  Throws mine = play_throws(board);
  double weights = kThrows - mine.lost;
  if (mine.lost > 0) {
    // Two lost turns bring the same position back, so only the throws that move need weighing.
    const Throws reply = play_throws(board.swapped());
    if (const int moving = kThrows - reply.lost; moving > 0) {
      const double weight = static_cast<double>(mine.lost * moving) / kThrows;
      mine.played.add(reply.played.over(moving).flipped(), weight);
      weights += weight;
    }
  }
  const Chances chances = weights > 0 ? mine.played.over(weights) : Chances{.win = 0.5F};
  solved_.insert(key, chances);
  return chances;
}

}  // namespace nardy
