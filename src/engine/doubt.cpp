#include "engine/doubt.hpp"

#include <algorithm>
#include <cmath>

namespace nardy {
namespace {

double likely_error(std::optional<double> uncertainty, std::optional<double> standard_error) {
  return uncertainty.value_or(standard_error.value_or(0));
}

}  // namespace

double Margin::reach() const {
  constexpr double kSlight = 0.01;
  return std::max((2 * uncertainty) - kSlight, 0.0);
}

bool Margin::may_flip() const { return std::abs(value) < reach(); }

bool Margin::may_change_grade() const {
  return std::min(std::abs(value - kErrorLoss), std::abs(value - kBlunderLoss)) < reach();
}

Margin margin_of(const RankedMove& move) {
  return {.value = move.loss, .uncertainty = likely_error(move.loss_uncertainty, move.loss_error)};
}

Margin holding_margin(const CubeAnalysis& cube) {
  // The two equities err together, but for this share, which is the cube model's.
  const double apart = cube.is_free ? 0 : 0.5;
  const CubeAdvice& advice = cube.advice;
  const double of_holding = likely_error(cube.no_double_uncertainty, cube.no_double_error);
  const double of_taking = taking_margin(cube).uncertainty;
  const auto doubled = [&](double errors) {
    return std::min(advice.double_take + (errors * of_taking), advice.double_pass);
  };
  const double of_doubling = std::isfinite(of_taking) ? (doubled(2) - doubled(-2)) / 4 : 0;
  return {.value = advice.no_double - std::min(advice.double_take, advice.double_pass),
          .uncertainty = std::max(std::abs(of_doubling - of_holding), apart * of_holding)};
}

Margin taking_margin(const CubeAnalysis& cube) {
  return {.value = cube.advice.double_pass - cube.advice.double_take,
          .uncertainty = likely_error(cube.double_take_uncertainty, cube.double_take_error)};
}

bool is_in_doubt(const CubeAnalysis& cube) {
  return cube.advice.available &&
         (holding_margin(cube).may_flip() || taking_margin(cube).may_flip());
}

void mark_doubts(std::span<RankedMove> moves) {
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const Margin margin = margin_of(moves[i]);
    // A move that was filtered out lost to the others at its own depth, whatever it shows now.
    moves[i].in_doubt = i > 0 && moves[i].depth == moves[0].depth && margin.value < margin.reach();
    moves[0].in_doubt = moves[0].in_doubt || moves[i].in_doubt;
  }
}

}  // namespace nardy
