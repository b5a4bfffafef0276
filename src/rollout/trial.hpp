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
    node = {.board = next, .stakes = node.stakes.swapped()};
    known = judged;
    opponent_on_roll = !opponent_on_roll;
    cube_decided = false;
    ++turn;
  }

  /// Books `weight` times these chances and this value, which are for the side on roll. Whatever
  /// is booked besides the ending must have weights that sum to 0.
  void book(const Chances& chances, double value, double weight) {
    const auto mine = (opponent_on_roll ? chances.flipped() : chances).to_array();
    for (std::size_t i = 0; i < mine.size(); ++i) {
      chances_[i] += weight * mine[i];
    }
    value_ += weight * (opponent_on_roll ? -value : value);
  }

  /// Books a change to the chances and the value of the side on roll.
  void book_change(const Chances& change, double value) {
    book(change, value, 1);
    book({}, 0, -1);
  }

  void end(const Chances& chances, double value) {
    book(chances, value, 1);
    over = true;
  }

  [[nodiscard]] Score score() const { return Score::of(chances_, scale_.equity(value_)); }

  Node node;
  std::optional<Chances> known;  ///< What the judge makes of the board, if that is at hand.
  std::uint64_t number;
  int turn = 0;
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
