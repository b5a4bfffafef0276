#include <algorithm>

#include "notation/position_text.hpp"
#include "play/match_json.hpp"
#include "rules/json_forms.hpp"

namespace nardy {
namespace {

Json turn_json(const Action& turn) {
  return Json::object({{"player", turn.player},
                       {"position", position_text(turn.position)},
                       {"dice", dice_json(turn.dice)},
                       {"move", turn.notation},
                       {"illegal", turn.is_legal() ? Json() : name_of(turn.illegal)}});
}

}  // namespace

Json to_json(const GameRecord& game) {
  Json turns = Json::array();
  Json cube_actions = Json::array();
  for (const Action& action : game.history()) {
    if (action.is_turn()) {
      turns.push(turn_json(action));
    } else {
      cube_actions.push(Json::object({{"turn", turns.items().size()},
                                      {"player", action.player},
                                      {"action", action.name()},
                                      {"value", action.value}}));
    }
  }
  const GameState& now = game.now();
  Json json = Json::object();
  if (const GameState& first = game.first(); first.is_set_up) {
    json.set("set_up", Json::object({{"position", position_text(first.position)},
                                     {"cube", first.stakes.cube},
                                     {"owner", cube_owner(first.stakes)}}));
  }
  json.update(
      Json::object({{"score", Json::array_of(now.stakes.score)},
                    {"crawford", now.stakes.crawford},
                    {"winner", now.winner},
                    {"points", now.points},
                    {"ending", now.ending ? kEndingNames[static_cast<int>(*now.ending)] : Json()},
                    {"turns", std::move(turns)},
                    {"cube_actions", std::move(cube_actions)},
                    {"player", now.player},
                    {"dice", dice_json(now.dice)}}));
  if (now.resignation) {
    json.set("resignation", Json::object({{"player", now.resignation->player},
                                          {"points", now.resignation->level}}));
  }
  if (game.number) {
    json.set("number", game.number);
  }
  return json;
}

Json to_json(const Match& match) {
  const MatchTerms& terms = match.terms();
  const bool needs_two = std::ranges::any_of(match.games(), [](const auto& game) {
    return game->first().is_set_up || game->now().resignation;
  });
  Json json = Json::object({{"format", kMatchFormat},
                            {"version", needs_two ? 2 : 1},
                            {"players", Json::array_of(match.players)},
                            {"length", match.length()},
                            {"rules", rules_text(match.rules())},
                            {"position", position_text(terms.start)},
                            {"opening", kOpeningNames[static_cast<int>(terms.opening)]},
                            {"crawford", terms.crawford},
                            {"jacoby", terms.stakes.jacoby},
                            {"beavers", terms.stakes.beavers}});
  if (!match.cube_known()) {
    json.set("cube_known", false);
  }
  Json tags = match.tags;
  if (terms.stakes.cube_limit) {
    tags.set("CubeLimit", std::to_string(*terms.stakes.cube_limit));
  }
  json.update(Json::object(
      {{"tags", std::move(tags)},
       {"score", Json::array_of(match.score())},
       {"winner", match.winner()},
       {"warnings", Json::array_of(match.warnings)},
       {"games", Json::array_of(match.games(), [](const auto& game) { return to_json(*game); })}}));
  return json;
}

}  // namespace nardy
