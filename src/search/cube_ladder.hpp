// Janowski's model at one set of stakes, ready to value many positions.
#pragma once

#include <array>

#include "search/cube_model.hpp"

namespace nardy {

/// A live cube is valued by following the redoubles upwards. What is at stake on each rung depends
/// on the score alone, so it is looked up once, and not for each position.
///
/// An efficiency is 0 for a cube that is never turned, and 1 for one that is always turned exactly
/// at the opponent's take point. The stakes must have a cube.
class CubeLadder {
 public:
  CubeLadder(const CubeModel& model, const CubeInfo& stakes);

  [[nodiscard]] const CubeInfo& stakes() const { return stakes_; }

  /// The value of playing on without doubling now.
  [[nodiscard]] double holding(const Chances& chances, double efficiency) const;

  /// The same with estimated efficiencies, which are held to what a cube can do.
  [[nodiscard]] double holding(const Chances& chances, const Efficiencies& efficiencies) const;

  /// No estimate of the efficiencies gives a lower holding().
  [[nodiscard]] double least_holding(const Chances& chances) const;

  [[nodiscard]] CubeValues decide(const Chances& chances, double efficiency) const;
  [[nodiscard]] CubeValues decide(const Chances& chances, const Efficiencies& efficiencies) const;

 private:
  class Walk;

  /// Enough to double from 1 to the top cube of money play, and one more.
  static constexpr int kMostRungs = 11;

  /// The values of the endings at one level of the cube, in one side's view.
  struct Payoffs {
    double win;
    double gammon_bonus;
    double backgammon_bonus;
    double loss;
    bool may_double;  ///< If the cube is its to turn.
  };

  CubeInfo stakes_;
  bool has_top_;  ///< Whether the redoubles run out: in a match, or under a limit.
  bool keeps_owner_unharmed_;
  std::array<std::array<Payoffs, 2>, kMostRungs> rungs_;  ///< The side on roll comes first.
};

}  // namespace nardy
