// One game in progress, and the books that are kept on it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "rollout/comparison.hpp"

namespace nardy {

class Trial {
 public:
  Trial(const Comparison& comparison, const Candidate& start, std::uint64_t trial,
        const CubeModel& cube)
      : node{
            .board = start.board,
            .stakes = start.opponent_on_roll ? comparison.stakes().swapped() : comparison.stakes()},
        number(trial + comparison.dice_offset()),
        opponent_on_roll(start.opponent_on_roll),
        cube_decided(start.cube != FirstCube::kOpen),
        began_home(start.board.mine.all_home() && start.board.theirs.all_home()),
        scale_(cube.scale(comparison.stakes())) {
    if (start.cube == FirstCube::kDoubled) {
      node.stakes = node.stakes.doubled();
    }
  }

  void hand_over(const Board& next, const std::optional<Chances>& judged = std::nullopt) {
    node = node.after(next);
    known = judged;
    opponent_on_roll = !opponent_on_roll;
    cube_decided = false;
    ++turn;
  }

  /// Books a share of these chances and this value, which are for the side on roll. Whatever is
  /// booked besides the ending must have a mean of 0.
  void book(const Chances& chances, double value, double share) {
    share *= weight;
    const auto mine = (opponent_on_roll ? chances.flipped() : chances).to_array();
    for (std::size_t i = 0; i < mine.size(); ++i) {
      chances_[i] += share * mine[i];
    }
    value_ += share * (opponent_on_roll ? -value : value);
  }

  /// Books a change to the chances and the value of the side on roll.
  void book_change(const RollChange& change, double value) {
    book({.win = change.win, .win_gammon = change.win_gammon, .lose_gammon = change.lose_gammon},
         value, 1);
    book({}, 0, -1);
  }

  void end(const Chances& chances, double value) {
    book(chances, value, 1);
    over = true;
  }

  [[nodiscard]] Score score() const { return Score::of(chances_, scale_.equity(value_)); }

  /// The value of one point of the equity that is being measured.
  [[nodiscard]] double unit() const { return scale_.unit; }

  Node node;
  std::optional<Chances> known;  ///< What the judge makes of the board, if that is at hand.
  std::uint64_t number;
  int turn = 0;
  int weight = 1;  ///< Of all that is booked from now on. See roulette.hpp.
  double first_doubt = 0;
  bool opponent_on_roll;
  bool cube_decided;
  bool began_home;
  bool over = false;

 private:
  EquityScale scale_;
  std::array<double, kChanceCount> chances_{};
  double value_ = 0;
};

}  // namespace nardy
