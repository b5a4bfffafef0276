// What games and cube decisions are worth at the stakes.
//
// A value is in points for money, and is twice the match-winning chance less one in a match, so
// the opponent's value is always its negative. An equity is a value scaled so that a plain win or
// loss of the current cube is +1 or -1.
#pragma once

#include <algorithm>

#include "eval/chances.hpp"
#include "search/cube_info.hpp"
#include "search/cube_states.hpp"
#include "search/match_table.hpp"

namespace nardy {

/// The values of the three ways that a cube decision can go, for the side on roll.
struct CubeValues {
  double no_double = 0;
  double double_take = 0;  ///< Or beaver, where that is allowed and better.
  double double_pass = 0;
  bool may_double = false;

  [[nodiscard]] double after_double() const { return std::min(double_take, double_pass); }
  [[nodiscard]] bool doubles() const { return may_double && after_double() > no_double; }
  [[nodiscard]] bool takes() const { return double_take < double_pass; }
  [[nodiscard]] double best() const { return doubles() ? after_double() : no_double; }
};

/// Converts between values and equities at some stakes.
struct EquityScale {
  double middle = 0;
  double unit = 1;

  [[nodiscard]] double equity(double value) const { return (value - middle) / unit; }
  [[nodiscard]] double value(double equity) const { return middle + (equity * unit); }
  [[nodiscard]] double match_win(double equity) const { return (1 + value(equity)) / 2; }
};

/// Weighs the cube decision, given the value of a pass, and `holding(stakes)`, the value of playing
/// on at any stakes. A pointless double is valued only `in_full`, to show what it would cost.
template <typename Holding>
CubeValues weigh_double(const CubeInfo& stakes, double pass, const Holding& holding,
                        bool in_full = false) {
  CubeValues values{.no_double = holding(stakes), .may_double = stakes.may_double()};
  if (values.may_double || (in_full && stakes.holds_cube())) {
    values.double_pass = pass;
    values.double_take = holding(stakes.doubled());
    values.double_take *= stakes.may_be_beavered() && values.double_take < 0 ? 2 : 1;
  }
  return values;
}

/// What the endings of a game are worth. CubeLadder values a game in progress.
class CubeModel {
 public:
  explicit CubeModel(const MatchTable& table) : table_(&table) {}

  [[nodiscard]] const GameTraits& traits() const { return table_->traits(); }

  /// The value of ending the game with these points, negative for a loss, before the cube.
  [[nodiscard]] double payoff(const CubeInfo& stakes, int points) const;

  [[nodiscard]] EquityScale scale(const CubeInfo& stakes) const;

 private:
  const MatchTable* table_;
};

}  // namespace nardy
