#include "commands/referee.hpp"

#include <algorithm>

#include "commands/subject.hpp"
#include "notation/plays.hpp"
#include "notation/text.hpp"
#include "notation/view.hpp"
#include "play/levels.hpp"
#include "play/match_json.hpp"
#include "play/state_token.hpp"
#include "play/stored_fields.hpp"
#include "rules/json_forms.hpp"
#include "rules/validate.hpp"

namespace nardy {
namespace {

std::optional<int> number_in(const Json& field) {
  return field.is_null() ? std::nullopt : std::optional(static_cast<int>(field.integer()));
}

const OpponentLevel* level_of(const Call& call) {
  const Json level = call["level"].is_null() ? Json(call.service.level) : call["level"];
  return level.is_null() ? nullptr : &kLevels[level.integer(1, std::ssize(kLevels), "level") - 1];
}

std::shared_ptr<const Engine> engine_of(const Call& call, const Rules& rules) {
  const OpponentLevel* const level = level_of(call);
  return level == nullptr ? call.service.engine(rules)
                          : shared_engine(rules, {.size = level->size, .noise = level->noise});
}

/// `seed` and `level` hold for the whole match, so they may come with any action.
void refuse_unused(const Json& fields, const std::string& action) {
  constexpr std::pair<const char*, std::string_view> kUsers[] = {{"dice", "roll"},
                                                                 {"move", "play"},
                                                                 {"steps", "play"},
                                                                 {"points", "resign"},
                                                                 {"keep", "undo"}};
  const auto refuse = [&](const char* field) {
    if (!fields[field].is_null()) {
      throw InvalidArgument(
          "unused_field",
          action.empty() ? "{field} needs an action" : "{action} does not use the field '{field}'",
          {{"field", field}, {"action", action}});
    }
  };
  for (const auto& [field, user] : kUsers) {
    if (action != user) {
      refuse(field);
    }
  }
  if (action.empty()) {
    refuse("player");
  }
  if (action != "play" && fields["record"].is_null()) {
    refuse("accept_illegal");
  }
}

int named_player(const Json& fields, const std::string& action) {
  if (fields["player"].is_null()) {
    throw InvalidArgument("missing_field", "{within} needs the field '{field}'",
                          {{"within", action}, {"field", "player"}});
  }
  return number_in(fields["player"]).value();
}

[[noreturn]] void refuse_without_history(const char* what) {
  throw InvalidArgument("needs_record", "{field} needs the record, since a state has no history",
                        {{"field", what}});
}

/// The stakes of a new match's first game as player 0 sees them: those that came with its position,
/// changed by its own fields.
Stakes first_stakes(const Json& fields, Stakes carried) {
  Json stakes = to_json(carried);
  if (!fields["length"].is_null()) {
    stakes.set("match_length", fields["length"].integer(0, kMostPoints, "length"));
  }
  if (stakes["match_length"].integer() > 0 || fields["cube_limit"].dump() == "1") {
    stakes.erase("jacoby").erase("beavers");
  }
  if (!fields["length"].is_null() || !fields["score"].is_null()) {
    stakes.erase("crawford");
  }
  for (const char* name : {"score", "cube_limit", "jacoby", "beavers"}) {
    if (!fields[name].is_null()) {
      stakes.set(name, fields[name]);
    }
  }
  return stakes_from_json(stakes);
}

Match new_match(const Call& call, DiceSource dice) {
  const Json& fields = call["new"];
  GivenPosition given =
      read_position(fields["position"].is_null() ? "start" : fields["position"].string(),
                    call.service.rules_with(fields["rules"]));
  if (!fields["stakes"].is_null()) {
    given.stakes = stakes_from_json(fields["stakes"]);
  }
  const Rules& rules = given.position.rules;
  const std::optional<int> named = number_in(fields["player"]);
  const int on_roll = named.value_or(given.seat.value_or(0));
  const Stakes carried = given.stakes.value_or(Stakes{});
  const Stakes stakes = first_stakes(fields, on_roll == 0 ? carried : carried.swapped());

  // A position that comes with stakes is one moment of one game. Any other starts every game.
  const Position start{
      .rules = rules,
      .board = given.stakes && has_start(rules) ? start_board(rules) : given.position.board};
  const bool is_opening = given.position == start && stakes.cube == 1 && !cube_owner(stakes) &&
                          !given.doubled && !(given.dice && given.dice->is_double());
  const bool is_set_up = !is_opening || !fields["stakes"].is_null();
  Json terms = to_json(stakes).erase("crawford");
  terms.set("length", stakes.match_length).set("opening", fields["opening"]);
  Match match(terms_from_json(start, terms.set("tags", fields["tags"])), std::move(dice));
  match.tags = tags_from_json(fields["tags"]);
  if (!fields["players"].is_null()) {
    match.players = players_from_json(fields["players"]);
  }

  const bool says_crawford = given.stakes && carried.match_length == stakes.match_length &&
                             fields["length"].is_null() && fields["score"].is_null();
  NewGame begun{.score = stakes.score, .cube = stakes.cube, .owner = cube_owner(stakes)};
  begun.crawford = says_crawford ? std::optional(stakes.crawford) : std::nullopt;
  begun.position = is_set_up ? std::optional(given.position) : std::nullopt;
  GameRecord& game = match.new_game(begun);
  if (is_set_up || named || given.dice) {
    game.start_with(on_roll);
  }
  if (given.doubled) {
    game.turn_cube(ActionKind::kDouble);
  } else if (given.dice) {
    game.roll(Faces{given.dice->high, given.dice->low});
  }
  return match;
}

}  // namespace

ServedOpponent::ServedOpponent(const Call& call, const Rules& rules)
    : engine_(engine_of(call, rules)),
      opponent_{.engine = *engine_, .depth = depth(call), .execution = call.execution} {}

int ServedOpponent::depth(const Call& call) {
  const OpponentLevel* const level = level_of(call);
  if (level == nullptr) {
    return call.service.usual_depth();
  }
  if (const std::optional<int> most = call.service.most_depth; most && level->depth > *most) {
    throw Refused("too_much_work", "level {level} searches deeper than this server's {most}",
                  {{"field", "level"}, {"level", 1 + (level - kLevels.data())}, {"most", *most}});
  }
  return level->depth;
}

Referee::Referee(const Call& call) : call_(call), match_(opened_match()) {
  if (match_.games().empty()) {
    match_.new_game();
  }
  const auto entries = call["log"].items();
  for (std::size_t index = 0; index < entries.size(); ++index) {
    try {
      refuse_unused(entries[index], entries[index]["action"].string());
      apply(entries[index]);
    } catch (Error& error) {
      error.locate("entry {entry} of the log: ", {{"entry", index}});
      throw;
    }
  }
}

Match Referee::opened_match() {
  const auto is_given = [&](const char* field) { return !call_[field].is_null(); };
  if (std::ranges::count_if(std::array{"new", "record", "state"}, is_given) != 1) {
    throw InvalidArgument("one_of_fields",
                          "game needs one of the fields '{first}', '{second}' and '{third}'",
                          {{"first", "new"}, {"second", "record"}, {"third", "state"}});
  }
  DiceSource dice = is_given("seed") ? DiceSource::seeded(call_["seed"].natural("seed"))
                                     : DiceSource::unpredictable();
  if (is_given("new")) {
    return new_match(call_, std::move(dice));
  }
  if (is_given("record")) {
    const Faults faults = call_.flag("accept_illegal") ? Faults::kWarn : Faults::kRefuse;
    return match_from_json(call_["record"], faults, {}, std::move(dice));
  }
  if (call_.flag("mat")) {
    refuse_without_history("mat");
  }
  Resumed resumed = resume(call_["state"].string(), std::move(dice));
  earlier_steps_ = std::move(resumed.last_steps);
  return std::move(resumed.match);
}

Json Referee::act() {
  const std::string action = call_["action"].is_null() ? "" : call_["action"].string();
  refuse_unused(call_.fields, action);
  if (action.empty()) {
    return nullptr;
  }
  if (action == "engine") {
    require_seat(call_.fields);
    let_engine_act();
  } else {
    log_.push(apply(call_.fields));
  }
  if (action == "resign" && game().now().resignation && !call_["level"].is_null()) {
    let_engine_act();
    if (!game().now().ending) {
      return nullptr;
    }
  }
  return log_.items().front()["action"];
}

void Referee::let_engine_act() {
  const GameState& now = game().now();
  const Intent intent = ServedOpponent(call_, match_.rules())->decide(now);
  Json fields = Json::object({{"action", intent.action}});
  if (fields["action"].string() == "play") {
    fields.set("move", play_text(now.position, intent.play));
  }
  log_.push(apply(fields));
}

void Referee::require_seat(const Json& fields) const {
  const std::optional<int> player = number_in(fields["player"]);
  const std::optional<int> to_act = game().now().to_act();
  if (player && to_act && player != to_act) {
    throw InvalidArgument("wrong_seat", "player {to_act} is to act, not player {player}",
                          {{"player", *player}, {"to_act", *to_act}});
  }
}

Json Referee::apply(const Json& fields) {
  const std::string& action = fields["action"].string();
  Json entry = Json::object({{"action", action}});
  if (action == "resign") {
    const int level = static_cast<int>(
        fields["points"].is_null()
            ? 1
            : fields["points"].integer(1, largest_win(match_.rules().variant), "points"));
    current().offer_resignation({.player = named_player(fields, action), .level = level});
    return entry.set("player", fields["player"]).set("points", level);
  }
  if (action == "forfeit") {
    match_.forfeit(named_player(fields, action));
    return entry.set("player", fields["player"]);
  }
  if (action == "undo") {
    undo(fields);
    return fields["keep"].is_null() ? entry : entry.set("keep", fields["keep"]);
  }
  if (action == "next_game") {
    match_.new_game();
    return entry;
  }
  require_seat(fields);
  entry.set("player", game().now().to_act());
  if (action == "roll") {
    entry.update(roll(fields));
  } else if (action == "play") {
    entry.update(play(fields));
  } else if (action == "accept" || action == "reject") {
    current().answer_resignation(action == "accept");
  } else {
    current().turn_cube(static_cast<ActionKind>(fields["action"].choice(kActionNames, "action")));
  }
  return entry;
}

Json Referee::roll(const Json& fields) {
  GameRecord& game = current();
  const std::optional<Faces> faces = fields["dice"].is_null()
                                         ? std::nullopt
                                         : std::optional(Throw::from_json(fields["dice"]).faces);
  if (!game.now().player) {
    // A seat that only asks for the dice has no say in who starts.
    const bool may_name_starter = faces || (!call_["new"].is_null() && match_.games_begun() == 1);
    if (may_name_starter && !fields["player"].is_null()) {
      game.start_with(number_in(fields["player"]).value());
    } else if (faces && game.now().opening == OpeningRule::kReroll) {
      game.now().require_no_offer();
      named_player(fields, "a first roll with dice");
    }
  }
  const Dice dice = game.roll(faces);
  return Json::object({{"player", game.now().player}, {"dice", dice_json(dice)}});
}

Json Referee::play(const Json& fields) {
  if (!fields["move"].is_null() && !fields["steps"].is_null()) {
    throw InvalidArgument("one_of_fields", "play takes one of the fields '{first}' and '{second}'",
                          {{"first", "move"}, {"second", "steps"}});
  }
  const bool may_stand = is_set(fields, "accept_illegal");
  const Numbering numbers = view_numbers(match_.rules(), game().now().player.value_or(kWhiteSeat));
  const Action& turn =
      fields["steps"].is_null()
          ? current().play(fields["move"].is_null() ? "" : fields["move"].string(), may_stand)
          : current().play(steps_from_json(fields["steps"], numbers), may_stand, numbers);
  Json entry = Json::object({{"move", turn.notation}});
  return turn.is_legal() ? entry : entry.set("accept_illegal", true);
}

void Referee::undo(const Json& fields) {
  if (!has_history()) {
    refuse_without_history("undo");
  }
  const GameState& now = game().now();
  const bool is_after_play =
      !now.ending && !now.dice && !game().history().empty() && game().history().back().is_turn();
  // Otherwise a seat could throw its dice again, or take back an answer or a result.
  if (const std::optional<int> player = number_in(fields["player"]);
      player && (player != game().last_actor() || !fields["keep"].is_null() ||
                 !(is_after_play || now.offer || now.resignation))) {
    throw InvalidArgument("undo_not_own",
                          "player {player} may take back only its own play or offer, before the "
                          "opponent acts",
                          {{"player", *player}});
  }
  const bool is_as_set_up = now.is_set_up && !game().last_actor() && game().history().empty();
  if (is_as_set_up || (!fields["keep"].is_null() && game().history().empty())) {
    throw InvalidArgument("nothing_to_undo", "there is nothing to undo");
  }
  if (fields["keep"].is_null()) {
    match_.undo();
  } else {
    current().rewind(fields["keep"].integer(0, std::ssize(game().history()) - 1, "keep"));
  }
}

std::vector<Hop> Referee::last_steps() const {
  if (const Action* const turn = game().last_turn()) {
    return renumbered(turn->steps(), view_numbers(match_.rules(), turn->player));
  }
  return game().now().rolls > 0 ? earlier_steps_ : std::vector<Hop>();
}

}  // namespace nardy
