// The answers that callers get, in the terms of their stakes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "eval/chances.hpp"
#include "rules/board.hpp"
#include "rules/play.hpp"
#include "search/cube_advice.hpp"
#include "support/json.hpp"

namespace nardy {

struct Evaluation {
  std::array<double, kChanceCount> chances{};
  double equity = 0;
  double cubeless_equity = 0;
  std::optional<double> match_win;
  std::int64_t trials = 0;
  std::optional<double> error;  ///< Of the equity, after a rollout.

  /// The likely error of the equity. None for a rollout that was asked for, and for any judge but a
  /// network.
  std::optional<double> uncertainty{};
  double cubeless_uncertainty = 0;
};

struct RankedMove {
  Evaluation evaluation;  ///< For the side that moves.
  Play play;
  Board result;
  int depth = 0;
  double loss = 0;  ///< Against the best move.
  std::optional<double> loss_error;
  std::optional<double> loss_uncertainty{};
  bool in_doubt = false;  ///< It may be the best, and so may another.
};

struct CubeAnalysis {
  Evaluation evaluation;  ///< With the equity of the right cube action.
  CubeAdvice advice;
  std::optional<double> no_double_error;
  std::optional<double> double_take_error;
  std::optional<double> no_double_uncertainty{};
  std::optional<double> double_take_uncertainty{};
  bool is_free = false;  ///< The opponent needs one point, so a double that is taken costs nothing.
};

/// One figure for both equities: the root mean square of theirs.
std::optional<double> uncertainty_of(const CubeAnalysis& cube);

/// The moves are best first.
using Result = std::variant<Evaluation, std::vector<RankedMove>, CubeAnalysis>;

/// The one list of each result's fields, as Python, C and the commands name them. A caller adds a
/// move's `move` in its own form.
Json to_json(const Evaluation& evaluation);
Json to_json(const RankedMove& move);
Json to_json(const CubeAnalysis& cube);

}  // namespace nardy
