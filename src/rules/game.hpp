// The concept that both games meet, and what follows from it.
#pragma once

#include <concepts>
#include <utility>

#include "rules/backgammon.hpp"
#include "rules/long_nardy.hpp"

namespace nardy {

template <typename G>
concept Game = requires(const G game, Board board, Dice dice, Step step, PlayList plays) {
  { G::kHits } -> std::convertible_to<bool>;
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
  if (rules.variant == Variant::kBackgammon) {
    return std::forward<Work>(work)(Backgammon(rules));
  }
  return std::forward<Work>(work)(LongNardy(rules));
}

/// The board after a legal play, with the opponent on roll.
template <Game G>
constexpr Board after(Board board, Play play) {
  play.for_each_step([&](Step step) { G::step(board, step); });
  return board.swapped();
}

/// The points that the side on roll has won or lost, or 0 while the game runs.
template <Game G>
constexpr int outcome(const Board& board) {
  if (board.theirs.finished()) {
    return -G::points_lost(board.mine);
  }
  return board.mine.finished() ? G::points_lost(board.theirs) : 0;
}

/// Writes the board array after each play, with the opponent on roll, and returns the end.
template <Game G>
std::uint8_t* write_results(const Board& board, std::span<const Fan> fans, std::uint8_t* rows) {
  // Each row is copied from the untouched board and patched in place: a wide load never has to
  // wait for a narrow store.
  const PointSet targets = G::kHits ? G::facing_set(board.theirs.blots()) : 0;
  for (const Fan& fan : fans) {
    for (const Point source : Each(fan.sources)) {
      std::uint8_t* const opponent = rows;
      std::uint8_t* const mover = rows + kColumns;
      std::memcpy(opponent, board.theirs.count.data(), kColumns);
      std::memcpy(mover, board.mine.count.data(), kColumns);
      PointSet landings = 0;
      for (Play rest = fan.play(source); rest != Play::none(); rest = rest.without_last()) {
        const Step step = rest.last();
        --mover[step.from];
        ++mover[step.to()];
        landings |= only(step.to());
      }
      for (const Point hit : Each(landings & targets)) {
        opponent[G::facing(hit)] = 0;
        ++opponent[kBar];
      }
      rows += kBoardBytes;
    }
  }
  return rows;
}

template <Game G>
std::uint8_t* write_results(const Board& board, const PlayList& plays, std::uint8_t* rows) {
  return write_results<G>(board, plays.fans(), rows);
}

}  // namespace nardy
