// When the likely errors of a result leave its verdict open.
#pragma once

#include <span>

#include "engine/results.hpp"

namespace nardy {

/// The losses from which a decision is graded as an error, and as a blunder.
inline constexpr double kErrorLoss = 0.02;
inline constexpr double kBlunderLoss = 0.08;

/// Holding the cube is no real decision if a double would cost this much.
inline constexpr double kCloseCube = 0.2;

/// By how much one choice is better than another, and the likely error of that.
struct Margin {
  double value = 0;
  double uncertainty = 0;

  /// How far it may be out: twice its uncertainty, less an amount that no player would care about.
  [[nodiscard]] double reach() const;

  /// Whether the other choice may be the better one.
  [[nodiscard]] bool may_flip() const;

  /// Whether the other choice may deserve another grade than it seems to.
  [[nodiscard]] bool may_change_grade() const;
};

// The uncertainty of a margin is a search's, or else the standard error of a rollout, or else 0.

/// Of the best move over this one.
Margin margin_of(const RankedMove& move);

/// Of no double over a double, for the side on roll.
Margin holding_margin(const CubeAnalysis& cube);

/// Of a take over a pass, for its opponent.
Margin taking_margin(const CubeAnalysis& cube);

bool is_in_doubt(const CubeAnalysis& cube);

/// Sets `in_doubt` on each move that may be better than the first, and then on the first too.
void mark_doubts(std::span<RankedMove> moves);

}  // namespace nardy
