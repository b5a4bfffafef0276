#include "notation/position_text.hpp"
#include "review/review_json.hpp"
#include "rules/json_forms.hpp"

namespace nardy::review {
namespace {

Json choice_json(const Choice& choice) {
  return Json::object({{"name", choice.name},
                       {"equity", choice.equity},
                       {"loss", choice.loss},
                       {"depth", choice.depth},
                       {"win", choice.win},
                       {"win_gammon", choice.win_gammon},
                       {"lose_gammon", choice.lose_gammon},
                       {"trials", choice.trials}});
}

Json mistake_json(const Decision* decision) {
  return Json::object({{"game", decision->game},
                       {"turn", decision->turn},
                       {"kind", kKindNames[static_cast<std::size_t>(decision->kind)]},
                       {"loss", decision->played.loss},
                       {"grade", named(decision->grade(), kGradeNames)}});
}

Json decision_json(const Decision& decision) {
  const Phase phase = phase_of(decision.position, decision.turn);
  Json json =
      Json::object({{"game", decision.game},
                    {"turn", decision.turn},
                    {"player", decision.player},
                    {"kind", kKindNames[static_cast<std::size_t>(decision.kind)]},
                    {"on_roll", decision.on_roll},
                    {"dice", dice_json(decision.dice)},
                    {"loss", decision.played.loss},
                    {"grade", named(decision.grade(), kGradeNames)},
                    {"counted", decision.counted},
                    {"luck", decision.luck},
                    {"illegal", decision.illegal},
                    {"weight", decision.weight},
                    {"phase", kPhaseNames[static_cast<std::size_t>(phase)]},
                    {"position", position_text(decision.position)},
                    {"stakes", nardy::to_json(decision.stakes)},
                    {"played", choice_json(decision.played)},
                    {"best", decision.choices.empty() ? Json() : choice_json(decision.choices[0])},
                    {"choices", Json::array_of(decision.choices, choice_json)}});
  if (decision.uncertainty) {
    json.set("uncertainty", decision.uncertainty).set("in_doubt", decision.in_doubt);
  }
  return json;
}

Json player_json(const Review& review, std::span<const GameReview> games, int seat) {
  Json player = Json::object({{"name", review.players[seat]}});
  player.update(to_json(totals_of(games, seat)));
  return player;
}

Json game_json(const Review& review, const GameReview& game) {
  const std::span<const GameReview> alone(&game, 1);
  return Json::object(
      {{"score", Json::array_of(game.score)},
       {"crawford", game.crawford},
       {"winner", game.winner},
       {"points", game.points},
       {"ending", named(game.ending, kEndingNames)},
       {"number", game.number},
       {"players", Json::array({player_json(review, alone, 0), player_json(review, alone, 1)})},
       {"decisions", to_json(game.decisions)}});
}

}  // namespace

Json to_json(const Totals& totals) {
  return Json::object({{"pr", totals.pr()},
                       {"play_pr", totals.play_pr()},
                       {"cube_pr", totals.cube_pr()},
                       {"plays", totals.plays},
                       {"play_loss", totals.play_loss},
                       {"cube_decisions", totals.cube_decisions},
                       {"cube_loss", totals.cube_loss},
                       {"errors", totals.errors},
                       {"blunders", totals.blunders},
                       {"luck", totals.luck}});
}

Json to_json(std::span<const Decision> decisions) {
  return Json::array_of(decisions, decision_json);
}

Json to_json(const Review& review) {
  Json players = Json::array();
  for (const int seat : {0, 1}) {
    Json player = player_json(review, review.games, seat);
    player.set("mistakes", Json::array_of(mistakes_of(review.games, seat), mistake_json));
    players.push(std::move(player));
  }
  const auto game = [&](const GameReview& each) { return game_json(review, each); };
  return Json::object({{"format", kFormat},
                       {"version", kVersion},
                       {"depth", review.depth},
                       {"length", review.length},
                       {"score", Json::array_of(review.score)},
                       {"winner", review.winner},
                       {"warnings", Json::array_of(review.warnings)},
                       {"cube_limit", review.cube_limit},
                       {"jacoby", review.jacoby},
                       {"beavers", review.beavers},
                       {"opening", named(review.opening, kOpeningNames)},
                       {"deep", review.deep},
                       {"network", review.network},
                       {"fingerprint", review.fingerprint},
                       {"rules", rules_text(review.rules)},
                       {"tags", review.tags},
                       {"players", std::move(players)},
                       {"games", Json::array_of(review.games, game)}});
}

}  // namespace nardy::review
