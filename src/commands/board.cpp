// The commands that need only the rules.
#include "commands/subject.hpp"
#include "notation/diagram.hpp"
#include "notation/ids.hpp"
#include "notation/plays.hpp"
#include "notation/view.hpp"
#include "rules/facts.hpp"
#include "rules/json_forms.hpp"
#include "rules/move_in_progress.hpp"

namespace nardy {
namespace {

Json moves(const Call& call) {
  const Subject subject(call);
  const Throw roll = subject.roll();
  Json rows = Json::array_of(listed_plays(subject.position(), roll.dice()),
                             [&](Play play) { return subject.played(play); });
  return subject.result(Json::object({{"dice", roll.json()}, {"moves", std::move(rows)}}));
}

Json refusal(const Subject& subject, const Error& error) {
  return subject.result(Json::object({{"dice", subject.roll().json()},
                                      {"legal", false},
                                      {"reason", error.code()},
                                      {"values", to_json(error)["values"]},
                                      {"message", error.what()}}));
}

Json check(const Call& call) {
  const Subject subject(call);
  const Throw roll = subject.roll();
  const std::optional<int> seat = subject.seat();
  const Numbering names = seat ? name_numbers(subject.rules(), *seat) : Numbering();
  const Verdict verdict = judge_text(subject.position(), roll.dice(), call["move"].string(), names);
  if (verdict.error) {
    return refusal(subject, *verdict.error);
  }
  // The board is the one after the play.
  Json fields = Json::object({{"dice", roll.json()}, {"legal", true}});
  return subject.result(std::move(fields.update(subject.played(verdict.play))));
}

/// Adds each way for one checker to go on after the first `begin` of `steps`, by one die or more.
void add_paths(const Position& position, Dice dice, std::vector<Hop>& steps, std::size_t begin,
               Numbering numbers, Json& paths) {
  for (const Step step : play_steps(position.rules, position.board, dice, steps).next) {
    if (steps.size() == begin || step.from == steps.back().to) {
      steps.push_back({.from = step.from, .to = step.to()});
      paths.push(steps_json(std::span(steps).subspan(begin), numbers));
      add_paths(position, dice, steps, begin, numbers, paths);
      steps.pop_back();
    }
  }
}

Json steps(const Call& call) {
  const Subject subject(call);
  const Position& position = subject.position();
  const Throw roll = subject.roll();
  const std::optional<int> seat = subject.seat();
  const Numbering numbers = seat ? view_numbers(position.rules, *seat) : Numbering();
  std::vector<Hop> made =
      call["steps"].is_null() ? std::vector<Hop>() : steps_from_json(call["steps"], numbers);
  const MoveInProgress turn =
      play_steps(position.rules, position.board, roll.dice(), made, numbers);
  if (turn.verdict.error) {
    return refusal(subject, *turn.verdict.error);
  }
  const Position so_far{.rules = position.rules, .board = turn.board};
  const auto shown = [&](Step step) {
    return Json::array({numbers(step.from), numbers(step.to())});
  };
  Json fields =
      Json::object({{"dice", roll.json()},
                    {"legal", true},
                    {"steps", steps_json(made, numbers)},
                    {"board", board_json(so_far)["board"]},
                    {"next_steps", Json::array_of(turn.next, shown)},
                    {"dice_left", Json::array_of(turn.unplayed)},
                    {"move", turn.next.empty() ? subject.played(turn.verdict.play) : Json()}});
  if (seat) {
    Json paths = Json::array();
    add_paths(position, roll.dice(), made, made.size(), numbers, paths);
    fields.set("view", view_json(so_far, *seat)).set("paths", std::move(paths));
  }
  return subject.result(std::move(fields));
}

/// The request's dice, stakes and double take the place of those of its ID.
GivenPosition given_position(const Call& call, int seat) {
  if (call["position"].is_null() == call["points"].is_null()) {
    throw InvalidArgument("one_of_fields",
                          "position needs one of the fields '{first}' and '{second}'",
                          {{"first", "position"}, {"second", "points"}});
  }
  const Json rules = call.service.rules_with(call["rules"]);
  GivenPosition given = call["points"].is_null()
                            ? read_position(call["position"].string(), rules)
                            : GivenPosition{.position = position_from_view(call.fields, seat,
                                                                           rules_from_json(rules))};
  if (!call["dice"].is_null()) {
    given.dice = Throw::from_json(call["dice"]).dice();
  }
  if (const Json* const stakes = call.fields.find("stakes")) {
    given.stakes = stakes->is_null() ? std::nullopt : std::optional(stakes_from_json(*stakes));
  }
  if (!call["doubled"].is_null()) {
    given.doubled = call.flag("doubled");
  }
  return given;
}

/// Null where the form cannot hold the situation.
Json id_of(const Situation& situation, std::string (*spell)(const Situation&)) {
  try {
    return facts_of(situation.position.rules.variant).has_ids ? Json(spell(situation)) : Json();
  } catch (const InvalidArgument&) {
    return nullptr;
  }
}

Json after_take(const std::optional<Stakes>& stakes) {
  if (!stakes || !stakes->may_double()) {
    return nullptr;
  }
  Stakes taken = *stakes;
  taken.cube *= 2;
  taken.owner = Owner::kTheirs;
  return to_json(taken);
}

Json describe(const Call& call) {
  const int seat = call["seat"].is_null() ? kWhiteSeat : static_cast<int>(call["seat"].integer());
  const GivenPosition given = given_position(call, seat);
  const Situation situation{
      .position = given.position,
      .dice = given.dice,
      .stakes = given.stakes.value_or(Stakes{}),
      .doubled = given.doubled,
      .player = 1 - (call["seat"].is_null() ? given.seat.value_or(seat) : seat)};
  check_situation(situation);
  Json result = Json::object({{"position", position_text(given.position)},
                              {"rules", to_json(given.position.rules)},
                              {"dice", dice_json(given.dice)},
                              {"stakes", to_json(given.stakes)},
                              {"doubled", given.doubled},
                              {"player", given.seat},
                              {"after_take", after_take(given.stakes)},
                              {"view", view_json(given.position, seat)},
                              {"xgid", id_of(situation, xgid_text)},
                              {"gnubg_id", id_of(situation, gnubg_id_text)}});
  result.update(board_json(given.position));
  if (call.flag("diagram")) {
    result.set("diagram", diagram(given.position));
  }
  return result;
}

std::vector<Type> common_types() {
  return {{"OnBoard",
           "Request",
           {{"position", "string", "Text in any form, such as `start` or an XGID."},
            {"rules?", "Rules"},
            {"boards?", "boolean", "Adds `board` and `outcome`; usual over HTTP."},
            {"seat?", "0..1",
             "Who is on roll, 0 for white. The reply then has views from fixed seats."}}},
          {"View",
           "",
           {{"points", "integer[24]", "White's checkers are positive."},
            {"bar", "integer[2]"},
            {"off", "integer[2]"},
            {"pips", "integer[2]"},
            {"on_roll", "0..1"},
            {"tracks", "integer[2][2]", "Each side's first and last point."},
            {"has_head", "boolean"},
            {"has_bar", "boolean"}},
           "A board from fixed seats, in white's numbers."},
          {"Seen",
           "",
           {{"name", "string"}, {"steps", "integer[2][]"}, {"view?", "View"}, {"after?", "string"}},
           "A move from fixed seats."},
          {"WithBoard",
           "",
           {{"board?", "integer[26][2]"},
            {"outcome?", "integer|null", "Null until the game is over."}}},
          {"Move",
           "WithBoard",
           {{"move", "string"}, {"steps", "integer[2][]"}, {"after", "string"}, {"seen?", "Seen"}}},
          {"OfPosition", "WithBoard", {{"position", "string"}, {"view?", "View"}}},
          {"Verdict",
           "OfPosition",
           {{"dice", "integer[2]"},
            {"legal", "boolean"},
            {"reason?", "string", "The rule that it breaks."},
            {"values?", "object"},
            {"message?", "string"}}}};
}

std::vector<Type> command_types() {
  return {
      {"MovesRequest", "OnBoard", {{"dice?", "1..6[2]|string"}}, "The legal moves of a roll."},
      {"MovesResult", "OfPosition", {{"dice", "integer[2]"}, {"moves", "Move[]"}}},
      {"CheckRequest",
       "MovesRequest",
       {{"move", "string"}},
       "Whether a play is legal, and if not, why."},
      {"CheckResult",
       "Verdict",
       {{"move?", "string"}, {"steps?", "integer[2][]"}, {"after?", "string"}, {"seen?", "Seen"}}},
      {"StepsRequest",
       "MovesRequest",
       {{"steps?", "integer[2][]", "With a seat, in white's numbers."}},
       "A move in progress: the steps that may follow these, and the dice that are left."},
      {"StepsResult",
       "Verdict",
       {{"steps?", "integer[2][]"},
        {"next_steps?", "integer[2][]"},
        {"dice_left?", "integer[]"},
        {"move?", "Move|null", "Null until it is complete."},
        {"paths?", "integer[2][][]", "With a seat, each way for one checker to go on."}}},
      {"PositionRequest",
       "Request",
       {{"position?", "string"},
        {"points?", "integer[]"},
        {"bar?", "integer[2]"},
        {"off?", "integer[2]"},
        {"rules?", "Rules"},
        {"seat?", "0..1"},
        {"dice?", "1..6[2]|string"},
        {"stakes?", "Stakes|null"},
        {"doubled?", "boolean"},
        {"diagram?", "boolean", "Adds the board as plain text."}},
       "A position in every form, from any text or from the `points`, `bar` and `off` of a view."},
      {"PositionResult",
       "OfPosition",
       {{"view", "View"},
        {"rules", "Rules"},
        {"dice", "integer[2]|null"},
        {"stakes", "Stakes|null"},
        {"doubled", "boolean"},
        {"player", "0..1|null", "The seat on roll, if an ID names it."},
        {"after_take", "Stakes|null", "Once the side on roll has doubled and been taken."},
        {"xgid", "string|null"},
        {"gnubg_id", "string|null"},
        {"diagram?", "string"}}}};
}

}  // namespace

void add_board_commands(Table& table) {
  table.add(common_types());
  table.add(command_types());
  table.commands.insert(table.commands.end(),
                        {{"moves", "MovesRequest", "MovesResult", moves},
                         {"check", "CheckRequest", "CheckResult", check},
                         {"steps", "StepsRequest", "StepsResult", steps},
                         {"position", "PositionRequest", "PositionResult", describe}});
}

}  // namespace nardy
