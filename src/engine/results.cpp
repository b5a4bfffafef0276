#include "engine/results.hpp"

#include <cmath>

#include "engine/doubt.hpp"

namespace nardy {

std::optional<double> uncertainty_of(const CubeAnalysis& cube) {
  const std::optional<double> hold = cube.no_double_uncertainty;
  const double take = cube.double_take_uncertainty.value_or(0);
  return hold ? std::optional(std::sqrt(((*hold * *hold) + (take * take)) / 2)) : std::nullopt;
}

Json to_json(const Evaluation& evaluation) {
  const auto [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = evaluation.chances;
  Json json = Json::object({{"equity", evaluation.equity},
                            {"win", win},
                            {"win_gammon", win_gammon},
                            {"win_backgammon", win_backgammon},
                            {"lose_gammon", lose_gammon},
                            {"lose_backgammon", lose_backgammon},
                            {"cubeless_equity", evaluation.cubeless_equity},
                            {"match_win", evaluation.match_win},
                            {"uncertainty", evaluation.uncertainty}});
  if (evaluation.error) {
    json.set("trials", evaluation.trials).set("stderr", evaluation.error);
  }
  return json;
}

Json to_json(const RankedMove& move) {
  Json json = to_json(move.evaluation);
  json.update(Json::object({{"loss", move.loss},
                            {"depth", move.depth},
                            {"trials", move.evaluation.trials},
                            {"stderr", move.evaluation.error},
                            {"loss_stderr", move.loss_error},
                            {"loss_uncertainty", move.loss_uncertainty},
                            {"in_doubt", move.in_doubt}}));
  return json;
}

Json to_json(const CubeAnalysis& cube) {
  const CubeAdvice& advice = cube.advice;
  return Json::object({{"no_double", advice.no_double},
                       {"double_take", advice.double_take},
                       {"double_pass", advice.double_pass},
                       {"should_double", advice.should_double},
                       {"should_take", advice.should_take},
                       {"should_beaver", advice.should_beaver},
                       {"too_good", advice.too_good},
                       {"available", advice.available},
                       {"evaluation", to_json(cube.evaluation)},
                       {"trials", cube.evaluation.trials},
                       {"no_double_stderr", cube.no_double_error},
                       {"double_take_stderr", cube.double_take_error},
                       {"uncertainty", uncertainty_of(cube)},
                       {"in_doubt", is_in_doubt(cube)}});
}

}  // namespace nardy
