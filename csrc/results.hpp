// The engine's results as the fields of Python's.
#pragma once

#include <pybind11/stl.h>

#include "bindings.hpp"
#include "engine/results.hpp"

namespace nardy::python {

inline py::dict fields_of(const Evaluation& evaluation) {
  const auto [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = evaluation.chances;
  py::dict fields("equity"_a = evaluation.equity, "win"_a = win, "win_gammon"_a = win_gammon,
                  "win_backgammon"_a = win_backgammon, "lose_gammon"_a = lose_gammon,
                  "lose_backgammon"_a = lose_backgammon,
                  "cubeless_equity"_a = evaluation.cubeless_equity,
                  "match_win"_a = evaluation.match_win);
  if (evaluation.error) {
    fields["trials"] = evaluation.trials;
    fields["stderr"] = *evaluation.error;
  }
  return fields;
}

/// `move` is the bits of the play.
inline py::list fields_of(const std::vector<RankedMove>& moves) {
  py::list rows;
  for (const RankedMove& move : moves) {
    const py::dict fields = fields_of(move.evaluation);
    fields["move"] = move.play.bits();
    fields["loss"] = move.loss;
    fields["depth"] = move.depth;
    fields["loss_stderr"] = move.loss_error;
    rows.append(fields);
  }
  return rows;
}

inline py::dict fields_of(const CubeAnalysis& cube) {
  const CubeAdvice& advice = cube.advice;
  return py::dict("no_double"_a = advice.no_double, "double_take"_a = advice.double_take,
                  "double_pass"_a = advice.double_pass, "should_double"_a = advice.should_double,
                  "should_take"_a = advice.should_take, "should_beaver"_a = advice.should_beaver,
                  "too_good"_a = advice.too_good, "available"_a = advice.available,
                  "evaluation"_a = fields_of(cube.evaluation), "trials"_a = cube.evaluation.trials,
                  "no_double_stderr"_a = cube.no_double_error,
                  "double_take_stderr"_a = cube.double_take_error);
}

}  // namespace nardy::python
