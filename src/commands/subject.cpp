#include "commands/subject.hpp"

#include "notation/plays.hpp"
#include "notation/view.hpp"
#include "rules/json_forms.hpp"
#include "rules/validate.hpp"

namespace nardy {

Throw Throw::from_json(const Json& dice) {
  if (dice.is_string()) {
    return {read_dice(dice.string())};
  }
  const auto face = [&](int which) {
    return static_cast<int>(dice.items()[which].integer(1, kFaces, "dice"));
  };
  return {{face(0), face(1)}};
}

Json board_json(const Position& position) {
  const Board& board = position.board;
  return Json::object({{"board", Json::array({Json::array_of(board.mine.count),
                                              Json::array_of(board.theirs.count)})},
                       {"outcome", board.theirs.finished() ? Json(position.outcome()) : Json()}});
}

Subject::Subject(const Call& call)
    : fields_(&call.fields),
      given_(read_position(call["position"].string(), call.service.rules_with(call["rules"]))),
      with_boards_(call["boards"].is_null() ? call.service.boards : call.flag("boards")) {
  if (!call["seat"].is_null()) {
    seat_ = static_cast<int>(call["seat"].integer());
  }
}

std::optional<Throw> Subject::dice() const {
  if (const Json& named = (*fields_)["dice"]; !named.is_null()) {
    return Throw::from_json(named);
  }
  return given_.dice ? std::optional(Throw{{given_.dice->high, given_.dice->low}}) : std::nullopt;
}

Throw Subject::roll() const {
  if (const std::optional<Throw> found = dice()) {
    return *found;
  }
  throw InvalidArgument("no_roll", "the position holds no roll: give the dice, such as 65");
}

std::optional<Stakes> Subject::stakes() const {
  const Json* const named = fields_->find("stakes");
  if (named == nullptr) {
    return given_.stakes;
  }
  return named->is_null() ? std::nullopt : std::optional(stakes_from_json(*named));
}

Json Subject::played(Play play) const {
  Json move = Json::object({{"move", play_text(position(), play)},
                            {"steps", steps_json(play)},
                            {"after", position_text(position().after(play))}});
  add_aftermath(move, play);
  return move;
}

void Subject::add_aftermath(Json& move, Play play) const {
  if (with_boards_) {
    move.update(board_json(position().after(play)));
  }
  if (seat_) {
    const Position after = position().after(play);
    Json seen = seen_json(position(), play, *seat_);
    seen.set("view", view_json(after, 1 - *seat_)).set("after", position_text(after));
    move.set("seen", std::move(seen));
  }
}

Json Subject::result(Json fields) const {
  Json result = Json::object({{"position", position_text(position())}});
  if (with_boards_) {
    result.update(board_json(position()));
  }
  if (seat_) {
    result.set("view", view_json(position(), *seat_));
  }
  result.update(std::move(fields));
  return result;
}

}  // namespace nardy
