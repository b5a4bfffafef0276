// How a game may end, for the side on roll.
#pragma once

#include <array>

#include "rules/game.hpp"

namespace nardy {

inline constexpr int kChanceCount = 5;

/// A win includes gammons, and a gammon includes backgammons.
struct Chances {
  float win = 0;
  float win_gammon = 0;
  float win_backgammon = 0;
  float lose_gammon = 0;
  float lose_backgammon = 0;

  /// A game that has ended with these points, which are negative for a loss.
  static constexpr Chances certain(int points) {
    return {.win = static_cast<float>(points >= 1),
            .win_gammon = static_cast<float>(points >= 2),
            .win_backgammon = static_cast<float>(points >= 3),
            .lose_gammon = static_cast<float>(points <= -2),
            .lose_backgammon = static_cast<float>(points <= -3)};
  }

  static constexpr Chances from_array(const float* values) {
    return {.win = values[0],
            .win_gammon = values[1],
            .win_backgammon = values[2],
            .lose_gammon = values[3],
            .lose_backgammon = values[4]};
  }

  [[nodiscard]] constexpr std::array<float, kChanceCount> to_array() const {
    return {win, win_gammon, win_backgammon, lose_gammon, lose_backgammon};
  }

  /// Cubeless points a game.
  [[nodiscard]] constexpr double equity() const {
    return (2.0 * win) - 1 + win_gammon + win_backgammon - lose_gammon - lose_backgammon;
  }

  /// The opponent's chances.
  [[nodiscard]] constexpr Chances flipped() const {
    return {.win = 1 - win,
            .win_gammon = lose_gammon,
            .win_backgammon = lose_backgammon,
            .lose_gammon = win_gammon,
            .lose_backgammon = win_backgammon};
  }
};

/// What a roll does to the chances of the side on roll.
struct RollChange {
  float win;
  float win_gammon;
  float lose_gammon;
};

/// In the order of kRolls.
using RollLuck = std::array<RollChange, kRollCount>;

/// A weighted sum of chances. It is kept in double, so whole weights add without rounding.
class ChanceSum {
 public:
  constexpr void add(const Chances& chances, double weight) {
    const auto values = chances.to_array();
    for (int i = 0; i < kChanceCount; ++i) {
      sums_[i] += weight * values[i];
    }
  }

  [[nodiscard]] constexpr Chances over(double total_weight) const {
    std::array<float, kChanceCount> values{};
    for (int i = 0; i < kChanceCount; ++i) {
      values[i] = static_cast<float>(sums_[i] / total_weight);
    }
    return Chances::from_array(values.data());
  }

 private:
  std::array<double, kChanceCount> sums_{};
};

/// 1 for each ending that can still happen, and 0 for the rest.
template <Game G>
constexpr Chances possible_endings(const Board& board) {
  const bool can_be_hit = G::kHits && G::in_contact(board);
  const auto worst = [&](const Side& loser) {
    return can_be_hit && loser.off() == 0 ? 3 : G::points_lost(loser);
  };
  Chances possible = Chances::certain(worst(board.theirs));
  const Chances losses = Chances::certain(-worst(board.mine));
  possible.lose_gammon = losses.lose_gammon;
  possible.lose_backgammon = losses.lose_backgammon;
  return possible;
}

}  // namespace nardy
