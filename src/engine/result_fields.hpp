// The names of each result's fields. Each function calls `put(name, value)`, for JSON or for an
// array.
#pragma once

#include "engine/doubt.hpp"
#include "engine/results.hpp"

namespace nardy {

void put_worth(const Evaluation& evaluation, auto& put) {
  const auto [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = evaluation.chances;
  put("equity", evaluation.equity);
  put("win", win);
  put("win_gammon", win_gammon);
  put("win_backgammon", win_backgammon);
  put("lose_gammon", lose_gammon);
  put("lose_backgammon", lose_backgammon);
  put("cubeless_equity", evaluation.cubeless_equity);
  put("match_win", evaluation.match_win);
}

void put_evaluation(const Evaluation& evaluation, auto& put) {
  put_worth(evaluation, put);
  put("uncertainty", evaluation.uncertainty);
}

void put_trials(const Evaluation& evaluation, auto& put) {
  put("trials", evaluation.trials);
  put("stderr", evaluation.error);
}

/// What a move has beside its evaluation.
void put_ranking(const RankedMove& move, auto& put) {
  put("loss", move.loss);
  put("depth", static_cast<std::uint8_t>(move.depth));
  put_trials(move.evaluation, put);
  put("loss_stderr", move.loss_error);
  put("loss_uncertainty", move.loss_uncertainty);
  put("in_doubt", move.in_doubt);
}

void put_advice(const CubeAdvice& advice, auto& put) {
  put("no_double", advice.no_double);
  put("double_take", advice.double_take);
  put("double_pass", advice.double_pass);
  put("should_double", advice.should_double);
  put("should_take", advice.should_take);
  put("should_beaver", advice.should_beaver);
  put("too_good", advice.too_good);
  put("available", advice.available);
}

/// How far the advice can be trusted.
void put_errors(const CubeAnalysis& cube, auto& put) {
  put("trials", cube.evaluation.trials);
  put("no_double_stderr", cube.no_double_error);
  put("double_take_stderr", cube.double_take_error);
  put("uncertainty", uncertainty_of(cube));
  put("in_doubt", is_in_doubt(cube));
}

}  // namespace nardy
