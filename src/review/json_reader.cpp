#include <cmath>

#include "notation/plays.hpp"
#include "notation/position_text.hpp"
#include "notation/text.hpp"
#include "play/stored_fields.hpp"
#include "review/review_json.hpp"
#include "rules/json_forms.hpp"
#include "rules/validate.hpp"

namespace nardy::review {
namespace {

constexpr int kLargest = 1'000'000'000;
constexpr std::array kDoubleNames{kNoDouble, kDouble};
constexpr std::array kAnswerNames{kTake, kDrop, kBeaver};

int count_in(const StoredFields& fields, const char* name) {
  return fields.number(name, 0, kLargest);
}

double real_in(const StoredFields& fields, const char* name) {
  const double value = fields[name].number(name);
  if (std::isnan(value) || std::abs(value) > kLargest) {
    refuse_stored(name, "a number from -1e9 to 1e9");
  }
  return value;
}

// These are for the fields that may be null, or that the first release lacked.

std::optional<int> any_count_in(const StoredFields& fields, const char* name) {
  return fields.has(name) ? std::optional(count_in(fields, name)) : std::nullopt;
}

std::optional<double> any_real_in(const StoredFields& fields, const char* name) {
  return fields.has(name) ? std::optional(real_in(fields, name)) : std::nullopt;
}

std::optional<std::string> any_text_in(const StoredFields& fields, const char* name) {
  return fields.has(name) ? std::optional(fields[name].string(name)) : std::nullopt;
}

template <typename Enum>
std::optional<Enum> any_member_in(const StoredFields& fields, const char* name,
                                  std::span<const char* const> names) {
  return fields.has(name) ? std::optional(static_cast<Enum>(fields[name].choice(names, name)))
                          : std::nullopt;
}

Choice choice_of(const StoredFields& fields, const Decision& decision, bool is_legal) {
  Choice choice{.name = fields["name"].string("name"),
                .equity = real_in(fields, "equity"),
                .loss = real_in(fields, "loss"),
                .depth = count_in(fields, "depth"),
                .win = real_in(fields, "win"),
                .win_gammon = real_in(fields, "win_gammon"),
                .lose_gammon = real_in(fields, "lose_gammon"),
                .trials = any_count_in(fields, "trials").value_or(0)};
  if (!decision.dice) {
    using Names = std::span<const char* const>;
    const Names names = decision.kind == Kind::kDouble ? Names(kDoubleNames) : Names(kAnswerNames);
    choice.name = names[fields["name"].choice(names, "name")];
  } else if (is_legal) {
    choice.play = read_play(decision.position, *decision.dice, choice.name);
    choice.name = play_text(decision.position, *choice.play);
  } else if (!consists_of(choice.name, "0123456789abcdefghijklmnopqrstuvwxyz/*() ")) {
    refuse_stored("name", "a play");
  }
  return choice;
}

Decision decision_of(const StoredFields& fields, const std::optional<Rules>& rules) {
  if (!fields["stakes"].is_object()) {
    refuse_stored("stakes", "an object");
  }
  Decision decision{.game = count_in(fields, "game"),
                    .turn = count_in(fields, "turn"),
                    .player = fields.seat("player"),
                    .kind = static_cast<Kind>(fields["kind"].choice(kKindNames, "kind")),
                    .on_roll = fields.seat("on_roll"),
                    .position = parse_position(fields["position"].string("position")),
                    .stakes = stakes_from_json(fields["stakes"]),
                    .played = {},
                    .counted = fields.flag("counted"),
                    .luck = any_real_in(fields, "luck"),
                    .illegal = any_text_in(fields, "illegal"),
                    .weight = any_real_in(fields, "weight").value_or(1),
                    .uncertainty = any_real_in(fields, "uncertainty"),
                    .in_doubt = fields.has("in_doubt") && fields.flag("in_doubt")};
  if ((rules && decision.position.rules != rules) || decision.position.board.finished()) {
    refuse_stored("position", "of a game in progress under the review's rules");
  }
  if (fields.has("dice") != (decision.kind == Kind::kPlay)) {
    refuse_stored("dice", "given for a play, and for no cube decision");
  }
  if (fields.has("dice")) {
    const auto [first, second] = fields.pair("dice", 0, INT32_MAX);
    decision.dice = checked_dice(first, second);
  }
  decision.played = choice_of({fields["played"], "played"}, decision, !decision.illegal);
  for (const Json& choice : fields.list("choices", kLargest)) {
    decision.choices.push_back(choice_of({choice, "each of choices"}, decision, true));
  }
  if (decision.choices.empty()) {
    refuse_stored("choices", "a list of at least one");
  }
  return decision;
}

GameReview game_of(const StoredFields& fields, int index, const Rules& rules) {
  GameReview game{.score = fields.pair("score", 0, INT32_MAX),
                  .crawford = fields.flag("crawford"),
                  .winner = fields.seat_if_any("winner"),
                  .points = count_in(fields, "points"),
                  .ending = any_member_in<Ending>(fields, "ending", kEndingNames),
                  .number = any_count_in(fields, "number"),
                  .decisions = decisions_from_json(fields["decisions"], rules)};
  for (const Decision& decision : game.decisions) {
    if (decision.game != index) {
      throw ParseError("other_game", "it holds a decision of another game");
    }
  }
  return game;
}

/// Before any other field, since another format or a later version may have others.
void check_format(const StoredFields& fields) {
  if (fields["format"].string("format") != kFormat) {
    throw ParseError("other_format", "this JSON is {format}, not 'nardy-review'",
                     {{"format", quoted_text(fields["format"].string("format"), 40)}});
  }
  if (fields["version"].number("version") > kVersion) {
    throw ParseError("newer_version", "format version {version} needs a newer release of nardy",
                     {{"version", fields["version"].shown()}});
  }
}

Review review_of(const StoredFields& fields) {
  check_format(fields);
  Review review{.players = {},
                .score = fields.pair("score", 0, INT32_MAX),
                .winner = fields.seat_if_any("winner"),
                .tags = tags_from_json(fields["tags"]),
                .rules = parse_position(fields["rules"].string("rules") + " start").rules,
                .length = count_in(fields, "length"),
                .cube_limit = any_count_in(fields, "cube_limit"),
                .jacoby = fields.has("jacoby") && fields.flag("jacoby"),
                .beavers = fields.has("beavers") && fields.flag("beavers"),
                .opening = any_member_in<OpeningRule>(fields, "opening", kOpeningNames),
                .depth = count_in(fields, "depth"),
                .deep = fields.has("deep") && fields.flag("deep"),
                .network = any_text_in(fields, "network"),
                .fingerprint = any_text_in(fields, "fingerprint")};
  const std::span<const Json> players = fields.list("players", kLargest);
  if (players.size() != 2) {
    refuse_stored("players", "two objects");
  }
  for (const int seat : {0, 1}) {
    review.players[seat] = StoredFields(players[seat], "each of players")["name"].string("name");
  }
  for (const Json& warning : fields.list("warnings", kLargest)) {
    review.warnings.push_back(warning.string("each of warnings"));
  }
  for (const Json& game : fields.list("games", kLargest)) {
    const auto index = static_cast<int>(review.games.size());
    try {
      review.games.push_back(game_of({game, "it"}, index, review.rules));
    } catch (Error& error) {
      error.locate("game {game}: ", {{"game", index + 1}});
      throw;
    }
  }
  return review;
}

}  // namespace

std::vector<Decision> decisions_from_json(const Json& list, const std::optional<Rules>& rules) {
  if (!list.is_array()) {
    refuse_stored("decisions", "a list");
  }
  std::vector<Decision> decisions;
  for (const Json& decision : list.items()) {
    try {
      decisions.push_back(decision_of({decision, "it"}, rules));
    } catch (Error& error) {
      error.locate("decision {decision}: ", {{"decision", decisions.size() + 1}});
      throw as_parse_error(error);
    }
  }
  return decisions;
}

Review review_from_json(const Json& data) {
  try {
    return review_of({data, "a review"});
  } catch (const Error& error) {
    throw as_parse_error(error);
  }
}

}  // namespace nardy::review
