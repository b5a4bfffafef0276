#include <algorithm>

#include "notation/ids.hpp"
#include "notation/position_text.hpp"
#include "notation/text.hpp"
#include "play/stored_game.hpp"
#include "rules/facts.hpp"
#include "rules/json_forms.hpp"

namespace nardy {
namespace {

/// Before any other field, since another format or a later version may have others.
void check_format(const Json& record) {
  if (record["format"].is_string() && record["format"].string() != kMatchFormat) {
    throw ParseError("other_format", "this JSON is {format}, not 'nardy-match'",
                     {{"format", quoted_text(record["format"].string(), 40)}});
  }
  if (record["version"].is_integer() && record["version"].number() > kMatchVersion) {
    throw ParseError("newer_version", "format version {version} needs a newer release of nardy",
                     {{"version", record["version"].shown()}});
  }
}

/// How high the cube goes in a stored game, which has not been checked yet.
double highest_cube(const Json& game) {
  const Json& first = game["set_up"]["cube"];
  double cube = first.is_number() ? first.number() : 1;
  for (const Json& entry : game["cube_actions"].items()) {
    const std::string word = entry["action"].is_string() ? entry["action"].string() : "";
    cube *= word == "double" || word == "beaver" ? 2 : 1;
  }
  return cube;
}

bool opens_on_a_double(const Json& game) {
  const auto turns = game["turns"].items();
  const auto dice = (turns.empty() ? game : turns[0])["dice"].items();
  return game["set_up"].is_null() && dice.size() == 2 && dice[0].dump() == dice[1].dump();
}

class MatchReader {
 public:
  MatchReader(const Json& record, const Json& given, Remarks& remarks)
      : stored_(record, "the match"),
        games_(stored_.list("games", kMostGames)),
        given_(given),
        remarks_(remarks) {}

  Match read(DiceSource dice) {
    (void)stored_["format"].string("format");
    (void)stored_.number("version", 1, kMatchVersion);
    tags_ = tags_from_json(stored_.has("tags") ? stored_["tags"] : Json());
    Match match(read_terms(), std::move(dice));
    match.players = players_from_json(stored_["players"]);
    match.tags = tags_;
    for (std::size_t index = 0; index < games_.size(); ++index) {
      read_game(match, index);
    }
    return match;
  }

 private:
  [[nodiscard]] Position read_board(const Json& text) const {
    const Position position = parse_position(text.string("position"));
    const Json& game = given_["rules"]["game"];
    if (const GameFacts& facts = facts_of(position.rules.variant);
        game.is_string() && game.string() != facts.name) {
      throw ParseError("other_game", std::string("this is a record of ") + facts.title,
                       {{"game", facts.name}});
    }
    return with_rules(position, given_["rules"]);
  }

  MatchTerms read_terms() {
    const Json& cube = given_["cube"];
    const int stored_length = stored_.number("length", 0, kMostPoints);
    const Json length = given_["length"].is_null() ? stored_length : given_["length"];
    const bool is_money = length.integer(0, kMostPoints, "length") == 0;
    const std::optional<int> limit = read_cube_limit();
    const bool has_money_cube = is_money && limit != 1;
    const Json& jacoby = given_["jacoby"];
    const bool wants_jacoby = jacoby.is_null() ? stored_.flag("jacoby") : jacoby.boolean("jacoby");
    if (wants_jacoby && !jacoby.is_null() && !has_money_cube) {
      remarks_.warnings.emplace_back(kJacobyLeftOut);
    }
    const bool cube_known =
        !cube.is_null() || !stored_.has("cube_known") || stored_.flag("cube_known");
    return terms_from_json(
        read_board(stored_["position"]),
        Json::object({{"length", length},
                      {"opening", read_opening()},
                      {"crawford", stored_.flag("crawford") || stored_length == 0},
                      {"jacoby", wants_jacoby && has_money_cube},
                      {"beavers", stored_.flag("beavers") && has_money_cube},
                      {"cube_limit", limit},
                      {"cube_known", cube_known}}));
  }

  /// The one that is stated, unless the games go beyond it. The tag is kept in step with it.
  std::optional<int> read_cube_limit() {
    const Json::Member* const tag = find_tag(tags_, "cubelimit");
    const std::string name = tag != nullptr ? tag->name : "CubeLimit";
    std::optional<int> stated =
        tag != nullptr ? number_of(trimmed(tag->value.string()), 5) : std::nullopt;
    const Json& cube = given_["cube"];
    if (!cube.is_null() && !cube.boolean("cube")) {
      stated = 1;
      tags_.set(name, "1");
    }
    std::optional<int> limit = stated_stakes({.cube_limit = stated}).cube_limit;
    if (limit == 1 && !cube.is_null() && cube.boolean("cube")) {
      limit.reset();
    }
    if (limit && std::ranges::any_of(
                     games_, [&](const Json& game) { return highest_cube(game) > *limit; })) {
      remarks_.fault(disproved_limit("a game", *limit, remarks_.faults));
      limit.reset();
    }
    if (stated == 1 && !limit) {
      tags_.erase(name);
    }
    return limit;
  }

  Json read_opening() {
    const Json& name = given_["opening"].is_null() ? stored_["opening"] : given_["opening"];
    const auto rule = static_cast<OpeningRule>(name.choice(kOpeningNames, "opening"));
    if (rule == OpeningRule::kBothDice && std::ranges::any_of(games_, opens_on_a_double)) {
      remarks_.fault(kOpensOnDouble);
      return "reroll";
    }
    return name;
  }

  void read_game(Match& match, std::size_t index) {
    const int previous = number_;
    remarks_.place = "game " + std::to_string(++number_);
    const StoredFields stored(games_[index], "it");
    if (stored.has("number")) {
      number_ = stored.number("number", 0, kMostPoints);
      remarks_.place = "game " + std::to_string(number_);
    }
    const bool follows_on = number_ == previous + 1;
    const NewGame begun = read_beginning(match, stored, games_[index]);
    if (index > 0 && follows_on) {
      check_continuity(match, begun);
    } else if (index > 0) {
      remarks_.note(remarks_.place + " follows game " + std::to_string(previous));
    }
    GameRecord& game = match.new_game(begun);
    game.number = follows_on ? std::nullopt : std::optional(number_);
    replay_game(game, stored, number_, score_before(index + 1), remarks_);
  }

  [[nodiscard]] NewGame read_beginning(const Match& match, const StoredFields& stored,
                                       const Json& game) const {
    NewGame begun{.score = stored.pair("score", 0, kMostPoints),
                  .crawford = stored.flag("crawford")};
    if (match.length() != stored_["length"].integer()) {
      begun.crawford = match.is_crawford_game(*begun.score) && highest_cube(game) == 1;
    }
    if (stored.has("set_up")) {
      const StoredFields set_up(stored["set_up"], "set_up");
      begun.position = read_board(set_up["position"]);
      begun.cube = set_up.has("cube") ? set_up.number("cube", 1, kLargestCube) : 1;
      begun.owner = set_up.seat_if_any("owner");
    }
    return begun;
  }

  /// A file may hold a game without a result, or a score that was kept by other rules. A record
  /// that is played on must follow from its own games.
  void check_continuity(const Match& match, const NewGame& begun) {
    const bool is_strict = remarks_.faults == Faults::kRefuse;
    if (!match.games().back()->now().winner) {
      if (is_strict) {
        remarks_.fault("the game before it is not finished");
      }
    } else if (begun.score != match.score() && (is_strict || match.length() > 0)) {
      const auto [first, second] = begun.score.value();
      remarks_.fault(wrong_score(score_text(first, second), match));
    } else if (is_strict && begun.crawford != match.is_crawford_game(*begun.score)) {
      remarks_.fault(begun.crawford.value() ? "it is not the Crawford game"
                                            : "it is the Crawford game");
    }
  }

  /// Of a game that has not been checked yet.
  [[nodiscard]] std::optional<MatchScore> score_before(std::size_t index) const {
    try {
      if (index < games_.size()) {
        return StoredFields(games_[index], "it").pair("score", 0, kMostPoints);
      }
    } catch (const InvalidArgument&) {  // NOLINT(*-empty-catch): it is refused in its turn.
    }
    return std::nullopt;
  }

  StoredFields stored_;
  std::span<const Json> games_;
  const Json& given_;
  Remarks& remarks_;
  Json tags_;
  int number_ = 0;
};

}  // namespace

Match match_from_json(const Json& record, Faults faults, const Json& terms, DiceSource dice) {
  check_format(record);
  Remarks remarks{.faults = faults};
  try {
    Match match = MatchReader(record, terms, remarks).read(std::move(dice));
    match.warnings = std::move(remarks.warnings);
    return match;
  } catch (const Error& cause) {
    ParseError error = as_parse_error(cause);
    error.locate("{place}: ", {{"place", remarks.place}});
    throw ParseError(error);
  }
}

}  // namespace nardy
