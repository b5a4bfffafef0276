#include "play/match.hpp"

#include <algorithm>
#include <utility>

#include "notation/position_text.hpp"
#include "notation/text.hpp"
#include "rules/json_forms.hpp"

namespace nardy {

const Json::Member* find_tag(const Json& tags, std::string_view lower_name) {
  for (const Json::Member& tag : tags.members()) {
    if (lowered(tag.name) == lower_name) {
      return &tag;
    }
  }
  return nullptr;
}

MatchTerms terms_from_json(const Position& start, const Json& fields) {
  Json stakes = Json::object({{"match_length", fields["length"]},
                              {"jacoby", fields["jacoby"]},
                              {"beavers", fields["beavers"]},
                              {"cube_limit", fields["cube_limit"]}});
  const Json::Member* const limit = find_tag(fields["tags"], "cubelimit");
  if (fields["cube_limit"].is_null() && limit != nullptr && trimmed(limit->value.string()) == "1") {
    stakes.set("cube_limit", 1).erase("jacoby").erase("beavers");
  }
  const auto is_on = [&](const char* name) {
    return fields[name].is_null() || fields[name].boolean(name);
  };
  MatchTerms terms{.start = start,
                   .opening = opening_from_json(fields["opening"], start.rules),
                   .stakes = stakes_from_json(stakes)};
  terms.crawford = is_on("crawford") && terms.stakes.match_length > 0;
  // A rule of the cube shows that there is one. Money play has no Crawford rule to turn off.
  terms.cube_known = is_on("cube_known") || terms.stakes.cube_limit || terms.stakes.jacoby ||
                     terms.stakes.beavers || terms.crawford != (terms.stakes.match_length > 0);
  return terms;
}

std::optional<int> cube_owner(const Stakes& stakes) {
  return stakes.owner == Owner::kNobody ? std::nullopt
                                        : std::optional(stakes.owner == Owner::kMine ? 0 : 1);
}

Match::Match(const MatchTerms& terms, DiceSource dice, std::size_t games_before)
    : terms_(terms), dice_(std::move(dice)), games_before_(games_before) {
  GameRecord::fresh(terms.start, terms.stakes, terms.opening, false);
}

std::vector<int> Match::game_numbers() const {
  std::vector<int> numbers;
  numbers.reserve(games_.size());
  for (const auto& game : games_) {
    numbers.push_back(game->number.value_or(numbers.empty() ? 1 : numbers.back() + 1));
  }
  return numbers;
}

MatchScore Match::score() const {
  if (games_.empty()) {
    return {};
  }
  const GameState& last = games_.back()->now();
  MatchScore points = last.stakes.score;
  if (last.winner) {
    points[*last.winner] += last.points;
  }
  return points;
}

std::optional<int> Match::winner() const {
  const MatchScore points = score();
  const int leader = points[1] > points[0] ? 1 : 0;
  return length() > 0 && points[leader] >= length() ? std::optional(leader) : std::nullopt;
}

bool Match::cube_known() const {
  return terms_.cube_known || std::ranges::any_of(games_, [](const auto& game) {
           return game->now().stakes.cube > 1 ||
                  !std::ranges::all_of(game->history(), &Action::is_turn);
         });
}

bool Match::is_crawford_game(MatchScore score) const {
  const int match_point = length() - 1;
  const bool reached_before =
      !games_.empty() && std::ranges::count(games_.back()->first().stakes.score, match_point) > 0;
  return terms_.crawford && std::ranges::count(score, match_point) == 1 && !reached_before;
}

GameRecord& Match::new_game(const NewGame& begun) {
  if (!begun.score && winner()) {
    throw InvalidArgument("match_over", "the match is over");
  }
  if (!begun.score && !games_.empty() && !games_.back()->now().ending) {
    throw InvalidArgument("game_unfinished", "game {game} is not finished",
                          {{"game", games_begun()}});
  }
  if (begun.position && begun.position->rules != rules()) {
    throw InvalidArgument(
        "other_rules", "the position is for {position_rules}, not {rules}",
        {{"position_rules", rules_text(begun.position->rules)}, {"rules", rules_text(rules())}});
  }
  Stakes stakes = terms_.stakes;
  stakes.score = begun.score.value_or(score());
  stakes.crawford = begun.crawford.value_or(is_crawford_game(stakes.score));
  stakes.cube = begun.cube;
  if (begun.owner) {
    stakes.owner = within(*begun.owner, 0, 1, "owner") == 0 ? Owner::kMine : Owner::kTheirs;
  }
  const bool is_set_up = begun.position || begun.cube != 1 || begun.owner;
  const GameState first =
      GameRecord::fresh(begun.position.value_or(terms_.start), stakes, terms_.opening, is_set_up);
  return add_game(std::make_shared<GameRecord>(first, dice_.for_game(games_begun())));
}

GameRecord& Match::add_game(std::shared_ptr<GameRecord> game) {
  return *games_.emplace_back(std::move(game));
}

void Match::forfeit(int loser) {
  within(loser, 0, 1, "player");
  if (games_.empty() || (length() > 0 && games_.back()->now().ending)) {
    new_game();
  }
  GameRecord& game = *games_.back();
  const int most = game.now().worth(game.now().worst_level(loser));
  game.concede(loser, length() > 0 ? length() - score()[1 - loser] : most);
}

void Match::undo() {
  if (games_.size() > 1 && !games_.back()->has_begun()) {
    games_.pop_back();
  } else {
    games_.back()->undo();
  }
}

}  // namespace nardy
