// The concept that both games meet, and what follows from it.
#pragma once

#include <concepts>
#include <cstdlib>
#include <utility>

#include "rules/backgammon.hpp"
#include "rules/long_nardy.hpp"
#include "rules/tally.hpp"

namespace nardy {

template <typename G>
concept Game = requires(const G game, Board board, Dice dice, Step step, PlayList plays) {
  { G::kVariant } -> std::convertible_to<Variant>;
  { G::kHits } -> std::convertible_to<bool>;          // A blot can be sent to the bar.
  { G::kHasHeadRule } -> std::convertible_to<bool>;   // Then it has head_limit().
  { G::kHasBlockRule } -> std::convertible_to<bool>;  // Then it has forbidden_blocks().
  { G::kLargestWin } -> std::convertible_to<int>;
  { G::facing(Point{}) } -> std::same_as<Point>;
  { G::facing_set(PointSet{}) } -> std::same_as<PointSet>;
  { G::open_against(board.theirs) } -> std::same_as<PointSet>;
  { G::in_contact(board) } -> std::same_as<bool>;
  { G::points_lost(board.mine) } -> std::same_as<int>;
  { game.rules() } -> std::convertible_to<Rules>;
  G::step(board, step);
  game.generate(board, dice, plays);
};

/// Calls `work` with the game that `rules` name: the one choice of game that a call makes.
template <typename Work>
decltype(auto) with_game(const Rules& rules, Work&& work) {
  switch (rules.variant) {
    case Variant::kLongNardy: return std::forward<Work>(work)(LongNardy(rules));
    case Variant::kBackgammon: return std::forward<Work>(work)(Backgammon(rules));
  }
  std::abort();  // No other value passes check_rules().
}

/// The opponent's blots that a legal play hits, in the opponent's numbering.
template <Game G>
constexpr PointSet hits_of(const Side& opponent, Play play) {
  if constexpr (G::kHits) {
    return G::facing_landings(play) & opponent.occupied;
  }
  return 0;
}

inline Tally after_hits(Tally side, PointSet hits) {
  for (const Point point : Each(hits)) {
    side = side + kHitChanges[point];
  }
  return side;
}

/// The board after a legal play, with the opponent on roll.
template <Game G>
inline Board after(const Board& board, Play play) {
  const Side mover = (Tally(board.mine) + change_of(play)).side();
  if constexpr (G::kHits) {
    return {.mine = after_hits(Tally(board.theirs), hits_of<G>(board.theirs, play)).side(),
            .theirs = mover};
  }
  return {.mine = board.theirs, .theirs = mover};
}

/// The points that the side on roll has won or lost, or 0 while the game runs.
template <Game G>
constexpr int outcome(const Board& board) {
  if (board.theirs.finished()) {
    return -G::points_lost(board.mine);
  }
  return board.mine.finished() ? G::points_lost(board.theirs) : 0;
}

}  // namespace nardy
