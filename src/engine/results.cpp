#include "engine/results.hpp"

namespace nardy {

Json to_json(const Evaluation& evaluation) {
  const auto [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon] = evaluation.chances;
  Json json = Json::object({{"equity", evaluation.equity},
                            {"win", win},
                            {"win_gammon", win_gammon},
                            {"win_backgammon", win_backgammon},
                            {"lose_gammon", lose_gammon},
                            {"lose_backgammon", lose_backgammon},
                            {"cubeless_equity", evaluation.cubeless_equity},
                            {"match_win", evaluation.match_win}});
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
                            {"loss_stderr", move.loss_error}}));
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
                       {"double_take_stderr", cube.double_take_error}});
}

}  // namespace nardy
