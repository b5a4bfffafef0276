// What to tell a player about a cube decision, once its equities are known.
#pragma once

#include <algorithm>

#include "search/cube_info.hpp"

namespace nardy {

/// The equities are the doubler's, and are all the same if it may not double.
struct CubeAdvice {
  double no_double;
  double double_take;
  double double_pass;
  bool available;  ///< Whether the rules allow a double, even a pointless one.
  bool should_double;
  bool should_take;
  bool should_beaver;
  bool too_good;

  [[nodiscard]] double best() const {
    return std::max(no_double, std::min(double_take, double_pass));
  }
};

inline CubeAdvice advise(const CubeInfo& stakes, double wait, double take) {
  const bool available = stakes.holds_cube();
  constexpr double kRounding = 1e-6;  // Equities this close are equal.
  take = available ? take : wait;
  const double pass = available ? 1 : wait;
  // Where waiting is worth just as much, double only if the opponent cannot use the cube.
  const double margin = take >= pass || stakes.their_away == 1 ? -kRounding : kRounding;
  return {.no_double = wait,
          .double_take = take,
          .double_pass = pass,
          .available = available,
          .should_double = available && stakes.may_double() && std::min(take, pass) > wait + margin,
          .should_take = take < pass || !available,
          .should_beaver = available && stakes.may_be_beavered() && take < 0,
          .too_good = available && wait > pass + kRounding};
}

}  // namespace nardy
