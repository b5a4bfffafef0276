// From cubeless chances to what a position is worth at the stakes: Janowski's model.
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

class CubeModel {
 public:
  explicit CubeModel(const MatchTable& table) : table_(&table) {}

  [[nodiscard]] const GameTraits& traits() const { return table_->traits(); }

  /// The value of ending the game with these points, negative for a loss, before the cube.
  [[nodiscard]] double payoff(const CubeInfo& stakes, int points) const;

  [[nodiscard]] EquityScale scale(const CubeInfo& stakes) const;

  /// The value of playing on without doubling now. `efficiency` is 0 for a cube that is never
  /// turned, and 1 for one that is always turned exactly at the opponent's take point.
  [[nodiscard]] double holding(const CubeInfo& stakes, const Chances& chances,
                               double efficiency) const {
    return stakes.has_cube ? extremes(stakes, chances).mixed(efficiency) : chances.equity();
  }

  /// The same with a cube and estimated efficiencies, which are held to what a cube can do.
  [[nodiscard]] double holding(const CubeInfo& stakes, const Chances& chances,
                               const Efficiencies& efficiencies) const;

  /// Weighs the cube decision, given `holding(stakes)`, the value of playing on at any stakes.
  /// A pointless double is valued only `in_full`, for whoever wants to know what it would cost.
  template <typename Holding>
  [[nodiscard]] CubeValues decide(const CubeInfo& stakes, const Holding& holding,
                                  bool in_full = false) const {
    CubeValues values{.no_double = holding(stakes), .may_double = stakes.may_double()};
    if (values.may_double || (in_full && stakes.holds_cube())) {
      values.double_pass = payoff(stakes, 1);
      values.double_take = holding(stakes.doubled());
      values.double_take *= stakes.may_be_beavered() && values.double_take < 0 ? 2 : 1;
    }
    return values;
  }

 private:
  struct Margins;

  /// The values of playing on with a dead and with a fully live cube, and those of a pass by me and
  /// by the opponent. Where a side cannot be doubled, its certain loss stands for its pass.
  struct Extremes {
    double dead;
    double live;
    double passed;
    double cashed;

    [[nodiscard]] double mixed(double efficiency) const {
      return dead + (efficiency * (live - dead));
    }
  };

  [[nodiscard]] Extremes extremes(const CubeInfo& stakes, const Chances& chances) const;
  [[nodiscard]] double short_of_perfect(const CubeInfo& stakes, const Chances& chances,
                                        const Efficiencies& efficiencies) const;
  [[nodiscard]] double mean_win(const CubeInfo& stakes, const Margins& margins) const;
  [[nodiscard]] double mean_loss(const CubeInfo& stakes, const Margins& margins) const;
  [[nodiscard]] double cash_point(const CubeInfo& stakes, const Margins& margins) const;
  [[nodiscard]] double take_point(const CubeInfo& stakes, const Margins& margins) const;

  const MatchTable* table_;
};

}  // namespace nardy
