// The commands that play: `game` and `decide`.
#include "commands/referee.hpp"
#include "commands/subject.hpp"
#include "notation/ids.hpp"
#include "notation/plays.hpp"
#include "notation/view.hpp"
#include "play/mat_writer.hpp"
#include "play/match_json.hpp"
#include "play/state_token.hpp"
#include "rules/json_forms.hpp"

namespace nardy {
namespace {

Json entry_json(const Action& action) {
  const Rules& rules = action.position.rules;
  const bool is_turn = action.is_turn();
  const std::string move = is_turn ? action.notation : action.name();
  Json entry = Json::object({{"player", action.player},
                             {"dice", is_turn ? dice_json(action.dice) : Json()},
                             {"name", renumbered(move, name_numbers(rules, action.player))},
                             {"move", move},
                             {"on_roll", action.on_roll},
                             {"position", position_text(action.position)},
                             {"stakes", to_json(action.stakes)},
                             {"illegal", action.is_legal() ? Json() : name_of(action.illegal)}});
  if (is_turn) {
    entry.set("steps", steps_json(action.steps(), view_numbers(rules, action.player)));
  }
  return entry;
}

/// Of whoever is to act. `undo` and `forfeit` are the caller's to allow.
Json open_actions(const Match& match, const GameState& now) {
  if (now.ending) {
    return match.winner() ? Json::array() : Json::array({"next_game"});
  }
  if (now.resignation) {
    return Json::array({"accept", "reject"});
  }
  if (now.offer) {
    Json answers = Json::array({"take", "drop"});
    return now.offer->may_be_beavered() ? answers.push("beaver") : answers;
  }
  Json actions = Json::array({now.dice ? "play" : "roll"});
  if (!now.dice && now.may_double() && now.stakes_on_roll().cube_is_live()) {
    actions.push("double");
  }
  return actions.push("resign");
}

Json resignation_json(const GameState& now, Resignation resignation) {
  return Json::object({{"player", resignation.player},
                       {"points", resignation.level},
                       {"worth", now.worth(resignation.level)}});
}

/// Up to the first that needs no answer.
Json open_resignations(const GameState& now) {
  Json rows = Json::array();
  if (!now.ending && !now.offer && !now.resignation) {
    Resignation next{.player = now.player.value_or(kWhiteSeat), .level = 0};
    do {
      ++next.level;
      rows.push(resignation_json(now, next));
    } while (!now.is_final(next));
  }
  return rows;
}

Json game(const Call& call) {
  Referee referee(call);
  Json done = referee.act();
  const Match& match = referee.match();
  const GameState& now = referee.game().now();
  const std::vector<Hop> last_steps = referee.last_steps();
  Json result = Json::object();
  if (referee.has_history()) {
    result.set("record", to_json(match));
  }
  result.set("position", position_text(now.position)).update(board_json(now.position));
  result.update(Json::object(
      {{"view", view_json(now.position, now.player.value_or(kWhiteSeat))},
       {"stakes", to_json(now.stakes_on_roll())},
       {"dice", dice_json(now.dice)},
       {"offer", now.offer ? Json(now.offer->value()) : Json()},
       {"to_act", now.to_act()},
       {"actions", open_actions(match, now)},
       {"last_steps", steps_json(last_steps)},
       {"history", Json::array_of(referee.game().history(), entry_json)},
       {"over", now.ending.has_value()},
       {"winner", now.winner},
       {"points", now.points},
       {"score", Json::array_of(match.score())},
       {"match_over", match.winner().has_value()},
       {"done", std::move(done)},
       {"ending", now.ending ? kEndingNames[static_cast<int>(*now.ending)] : Json()},
       {"margin", now.margin()},
       {"resignation", now.resignation ? resignation_json(now, *now.resignation) : Json()},
       {"resignations", open_resignations(now)},
       {"state", state_token(match, last_steps)},
       {"log", referee.log()}}));
  if (call.flag("mat")) {
    result.set("mat", mat_text(match));
  }
  return result;
}

Json decide(const Call& call) {
  const Subject subject(call);
  const Position& position = subject.position();
  const std::optional<Throw> roll = subject.dice();
  const bool has_dice_field = !call["dice"].is_null();
  const Situation situation{.position = position,
                            .dice = roll ? std::optional(roll->dice()) : std::nullopt,
                            .stakes = subject.stakes().value_or(Stakes{.cube_limit = 1}),
                            .doubled = call["doubled"].is_null()
                                           ? subject.doubled() && !has_dice_field
                                           : call.flag("doubled")};
  if (position.board.finished()) {
    throw InvalidArgument("game_over", "the game is over");
  }
  check_situation(situation);
  GameState state{.position = position,
                  .stakes = situation.stakes,
                  .is_set_up = true,
                  .player = 0,
                  .dice = situation.dice};
  if (situation.doubled) {
    state.offer = {.before = situation.stakes};
  }
  const Intent intent = ServedOpponent(call, position.rules)->decide(state);
  Json fields = Json::object({{"action", intent.action}});
  if (state.dice) {
    fields.set("move", subject.played(intent.play));
  }
  return subject.result(std::move(fields));
}

Pace decide_pace(const Call& call) {
  return ServedOpponent::depth(call) > kSearchDepth ? Pace::kDeepSearch : Pace::kSearch;
}

Pace game_pace(const Call& call) {
  constexpr std::size_t kInstantTurns = 2000;
  const std::string action = call["action"].is_null() ? "" : call["action"].string();
  if (action == "engine" || (action == "resign" && !call["level"].is_null())) {
    return decide_pace(call);
  }
  std::size_t turns = call["log"].items().size();
  for (const Json& stored : call["record"]["games"].items()) {
    turns += 1 + stored["turns"].items().size();
  }
  return turns > kInstantTurns ? Pace::kSearch : Pace::kInstant;
}

#define NARDY_OWN_ACTIONS                                                                         \
  "'roll'|'play'|'double'|'take'|'drop'|'beaver'|'resign'|'accept'|'reject'|'next_game'|'undo'|'" \
  "forfeit'"

std::vector<Type> game_request_types() {
  return {
      {"DecideRequest",
       "OnBoard",
       {{"stakes?", "Stakes|null"},
        {"dice?", "1..6[2]|string"},
        {"doubled?", "boolean"},
        {"level?", "integer"}},
       "What an opponent of some level does: a play, a double or not, or the answer to a double."},
      {"NewMatch",
       "",
       {{"position?", "string", "With `stakes` or as an ID, it sets up the first game only."},
        {"stakes?", "Stakes|null"},
        {"player?", "0..1|null", "Who is on roll. Otherwise the ID says, or the opening throw."},
        {"rules?", "Rules"},
        {"players?", "string[2]"},
        {"length?", "integer", "0 for money play."},
        {"score?", "integer[2]", "Of players 0 and 1."},
        {"cube_limit?", "integer|null", "1 is play without the cube."},
        {"jacoby?", "boolean"},
        {"beavers?", "boolean"},
        {"opening?", "'reroll'|'both_dice'|null"},
        {"tags?", "object", "Notes such as Event and Site."}}},
      {"ActionFields",
       "",
       {{"player?", "0..1|null", "Who acts. The wrong seat is refused."},
        {"dice?", "1..6[2]|string", "Of a roll, if they were thrown on a real board."},
        {"move?", "string", "A play, in the mover's own numbers."},
        {"steps?", "integer[2][]", "A play, in white's numbers."},
        {"accept_illegal?", "boolean",
         "The opponent let this play, or the record's faults, stand."},
        {"points?", "integer", "Of a resignation: 1, 2 or 3 times the cube."},
        {"keep?", "integer|null", "For undo: go back to just before this entry of the history."}}},
      {"LogEntry", "ActionFields", {{"action", NARDY_OWN_ACTIONS}}},
      {"GameRequest",
       "Request ActionFields",
       {{"new?", "NewMatch"},
        {"record?", "object", "As the last reply gave it."},
        {"state?", "string", "As the last reply gave it."},
        {"log?", "LogEntry[]", "Earlier actions to repeat first."},
        {"action?", NARDY_OWN_ACTIONS "|'engine'"},
        {"level?", "integer|null", "Of the engine, which then also answers a resignation."},
        {"seed?", "integer|null", "Fixes the dice. Without it nobody can predict them."},
        {"mat?", "boolean", "Adds the record as the text of a .mat file."}},
       "One action in a match, which begins with `new` and goes on from a `record` or a `state`."}};
}

std::vector<Type> game_result_types() {
  return {
      {"DecideResult",
       "OfPosition",
       {{"action", "'play'|'roll'|'double'|'take'|'drop'|'beaver'"}, {"move?", "Move"}}},
      {"HistoryEntry",
       "",
       {{"player", "0..1"},
        {"dice", "integer[2]|null", "Null for a cube action."},
        {"name", "string", "As it is shown at a board with fixed seats."},
        {"move", "string", "In the mover's own numbers, or the cube action."},
        {"on_roll", "0..1"},
        {"position", "string", "Before it, as `on_roll` saw it."},
        {"stakes", "Stakes"},
        {"illegal", "string|null", "The rule that it broke, if it stood."},
        {"steps?", "integer[2][]", "In white's numbers."}}},
      {"Resignation",
       "",
       {{"player", "0..1"},
        {"points", "1..3"},
        {"worth", "integer", "What it adds to the winner's score."}}},
      {"GameResult",
       "WithBoard",
       {{"record?", "object", "The match's JSON, unless the request had `state`."},
        {"state", "string", "The position, the cube and the score, in 126 characters."},
        {"log", "LogEntry[]", "What repeats this request's action."},
        {"done", "string|null", "The action that was made."},
        {"position", "string"},
        {"view", "View"},
        {"stakes", "Stakes"},
        {"dice", "integer[2]|null"},
        {"offer", "integer|null", "The cube that waits for an answer."},
        {"resignation", "Resignation|null", "The one that waits for an answer."},
        {"to_act", "0..1|null"},
        {"actions", "string[]", "Those that are open to `to_act`."},
        {"resignations", "Resignation[]", "Those that are open to `to_act`."},
        {"last_steps", "integer[2][]"},
        {"history", "HistoryEntry[]", "Of this game. With `state`, only what this request added."},
        {"over", "boolean"},
        {"ending", "'bear_off'|'drop'|'resignation'|'broken_off'|null"},
        {"winner", "0..1|null"},
        {"points", "integer"},
        {"margin", "0..3", "2 for a gammon or mars, and 3 for a backgammon."},
        {"score", "integer[2]"},
        {"match_over", "boolean"},
        {"mat?", "string"}}}};
}

#undef NARDY_OWN_ACTIONS

}  // namespace

void add_game_commands(Table& table) {
  table.add(game_request_types());
  table.add(game_result_types());
  table.commands.insert(table.commands.end(),
                        {{"decide", "DecideRequest", "DecideResult", decide, nullptr, decide_pace},
                         {"game", "GameRequest", "GameResult", game, nullptr, game_pace, true}});
}

}  // namespace nardy
