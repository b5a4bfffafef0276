#include "play/transcript_terms.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "notation/file_plays.hpp"
#include "notation/id_fields.hpp"
#include "notation/text.hpp"
#include "play/mat_writer.hpp"
#include "play/replay.hpp"
#include "play/variations.hpp"
#include "rules/json_forms.hpp"
#include "rules/validate.hpp"
#include "support/utf8.hpp"

namespace nardy {
namespace {

constexpr int kGalaxyMoneyLength = 16;

/// Without the spaces around it. Empty if there is no such tag.
std::string tag_value(const Json& tags, std::string_view lower_name) {
  const Json::Member* const tag = find_tag(tags, lower_name);
  return tag == nullptr ? "" : std::string(trimmed(with_plain_spaces(tag->value.string())));
}

/// All but those of this name, whatever its case.
Json tags_without(const Json& tags, std::string_view lower_name) {
  Json::Object others;
  for (const Json::Member& tag : tags.members()) {
    if (lowered(tag.name) != lower_name) {
      others.push_back(tag);
    }
  }
  return others;
}

void set_tag(Transcript& transcript, const char* name, std::string_view value) {
  transcript.tags = tags_without(transcript.tags, lowered(name));
  transcript.tags.set(name, value);
}

/// Whether any of these words is in the text, in small or capital Latin or Cyrillic letters.
bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  std::string lower;
  while (!text.empty()) {
    const char32_t point = take_code_point(text).value_or(kReplacement);
    const bool is_capital = (point >= 'A' && point <= 'Z') || (point >= 0x410 && point < 0x430);
    append_code_point(lower, is_capital ? point + 0x20 : point);
  }
  return std::ranges::any_of(words, [&](auto word) { return lower.find(word) != lower.npos; });
}

/// Games on these sites have a cube, unless a tag says otherwise.
bool is_cube_site(const std::string& site) {
  std::string words = " " + lowered(site) + " ";
  for (char& letter : words) {
    const bool is_of_word = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
    letter = is_of_word || letter == '_' ? letter : ' ';
  }
  return mentions(words, {" fibs "}) ||
         mentions(site, {"galaxy", "studio", "heroes", "gridgammon", "grid gammon", "dailygammon",
                         "daily gammon", "opengammon", "open gammon", "extremegammon",
                         "extreme gammon", "gammonsite", "gammon site"});
}

/// By a tag or by its site. A Match sees for itself whether anyone doubles.
bool shows_cube(const Transcript& transcript) {
  const auto has = [&](const char* name) { return !tag_value(transcript.tags, name).empty(); };
  return transcript.length == 1 ||  // The cube would make no difference.
         has("cubelimit") || has("crawford") || has("jacoby") || has("beaver") ||
         is_cube_site(tag_value(transcript.tags, "site"));
}

bool is_galaxy_money_game(const Transcript& transcript) {
  std::string site = tag_value(transcript.tags, "site");
  std::erase(site, ' ');
  return mentions(site, {"backgammongalaxy"}) && transcript.length == kGalaxyMoneyLength &&
         transcript.games.size() == 1 && transcript.games[0].score == StatedScore{};
}

/// From a tag such as `[Setup 3 "backgammon 6:2 vs 24 5; cube 2; owner 1"]`.
void read_setup_tag(GameTranscript& game, std::string_view value) {
  const std::string_view board = value.substr(0, value.find(';'));
  Scanner scanner(value.substr(board.size()));
  const std::optional<int> cube = scanner.take("; cube ") ? scanner.take_number(5) : 1;
  game.owner.reset();
  if (scanner.take("; owner 1")) {
    game.owner = 0;
  } else if (scanner.take("; owner 2")) {
    game.owner = 1;
  }
  if (!cube || !scanner.done()) {
    throw fault_at(game.place, "cannot understand the tag Setup " + std::to_string(game.number));
  }
  game.board = board;
  game.cube = *cube;
}

/// The values of tags such as `Break 3`, by the game's number.
std::map<int, std::string_view> tags_by_game(const Json& tags, std::string_view lower_start) {
  std::map<int, std::string_view> values;
  for (const auto& [name, value] : tags.members()) {
    const std::string lower = lowered(name);
    Scanner scanner(lower);
    if (const auto number =
            scanner.take(lower_start) ? number_of(scanner.rest(), 9) : std::nullopt) {
      values[*number] = value.string();
    }
  }
  return values;
}

/// The first variation of backgammon that a game begins from. Other games are then set up.
Position shown_start(const Transcript& transcript) {
  std::vector<Position> starts;
  for (const Variation& variation : kVariations) {
    if (&variation != &kLongVariation) {
      starts.push_back(variation.start());
    }
  }
  for (const GameTranscript& game : transcript.games) {
    for (const Position& start : starts) {
      if (game.begins_from(start.board)) {
        return start;
      }
    }
  }
  return kBackgammonVariation.start();
}

std::vector<Position> stated_starts(const Transcript& transcript) {
  if (const std::string start = tag_value(transcript.tags, "start"); !start.empty()) {
    try {
      return {parse_position(start)};
    } catch (const Error& error) {
      throw ParseError("unreadable", std::string("the starting position: ") + error.what());
    }
  }
  const std::string name = lowered(tag_value(transcript.tags, "variation"));
  if (mentions(name, {"long", "nard", "длин", "нард"}) && !mentions(name, {"short", "коротк"})) {
    return {kLongVariation.start()};
  }
  std::vector<Position> starts;
  for (const Variation& variation : kVariations) {
    if (name == lowered(variation.name)) {
      // Programs write "Backgammon" by default, so the plays have the last word.
      return transcript.likeliest ? std::vector{variation.start(), kLongVariation.start()}
                                  : std::vector{variation.start()};
    }
    starts.insert(transcript.likeliest == variation.name ? starts.begin() : starts.end(),
                  variation.start());
  }
  return transcript.likeliest ? starts : std::vector{shown_start(transcript)};
}

/// The one that is stated, unless the games go beyond it.
std::optional<int> kept_cube_limit(const Transcript& transcript,
                                   std::vector<std::string>& warnings) {
  const std::optional<int> stated = number_of(tag_value(transcript.tags, "cubelimit"), 4);
  const std::optional<int> limit = stated_stakes({.cube_limit = stated}).cube_limit;
  if (!limit) {
    return std::nullopt;
  }
  for (const GameTranscript& game : transcript.games) {
    if (game.cube > *limit >> std::min(game.cube_turns(), kLargestCubeExponent)) {
      warnings.push_back(
          game.place + ": " +
          disproved_limit("game " + std::to_string(game.number), *limit, Faults::kWarn));
      return std::nullopt;
    }
  }
  return limit;
}

/// Null for the game's usual rule.
Json kept_opening(const Transcript& transcript, const Position& start,
                  std::vector<std::string>& warnings) {
  const std::string stated = lowered(tag_value(transcript.tags, "opening"));
  const bool has_double = std::ranges::any_of(transcript.games, [&](const GameTranscript& game) {
    const TranscriptEntry* const first = game.entries.empty() ? nullptr : &game.entries.front();
    return (game.board.is_null() || game.begins_from(start.board)) && first != nullptr &&
           first->kind == TranscriptEntry::Kind::kRoll && first->dice[0] == first->dice[1];
  });
  if (has_double && stated == "both_dice") {
    warnings.emplace_back(kOpensOnDouble);
  }
  if (has_double || stated == "reroll") {
    return "reroll";
  }
  return stated == "both_dice" ? Json(stated) : Json();
}

}  // namespace

void apply_mat_conventions(Transcript& transcript) {
  const auto breaks = tags_by_game(transcript.tags, "break ");
  const auto setups = tags_by_game(transcript.tags, "setup ");
  const Board nackgammon = kNackVariation.start().board;
  bool is_nackgammon = false;
  for (GameTranscript& game : transcript.games) {
    std::vector<TranscriptEntry>& entries = game.entries;
    // DailyGammon sets up this variation by a mock illegal play.
    if (const auto board = snowie_board(entries.empty() ? "" : entries.front().play.value_or(""));
        board && snowie_shows(*board, nackgammon)) {
      entries.erase(entries.begin());
      is_nackgammon = true;
    }
    if (const auto setup = setups.find(game.number); setup != setups.end()) {
      read_setup_tag(game, setup->second);
    }
    if (const auto last_play = breaks.find(game.number); last_play != breaks.end()) {
      game.broken_off = true;
      if (!entries.empty() && !entries.back().play && !last_play->second.empty()) {
        entries.back().play = last_play->second;
      }
    }
  }
  if (is_nackgammon) {
    transcript.tags.set("Variation", kNackVariation.name);
  }
}

bool apply_terms(Transcript& transcript, const Json& given) {
  const auto flag = [&](const char* name) {
    return given[name].is_null() ? std::nullopt : std::optional(given[name].boolean(name));
  };
  const std::optional<bool> cube = flag("cube");
  std::optional<bool> jacoby = flag("jacoby");
  if (!given["length"].is_null()) {
    transcript.length = given["length"].integer(0, kMostPoints, "length");
  } else if (is_galaxy_money_game(transcript)) {
    transcript.length = 0;
    jacoby = jacoby.value_or(true);
    transcript.warnings.push_back(
        filled("Backgammon Galaxy calls a money game a 16 point match, so this is read as money "
               "play {with} the Jacoby rule; --match-length 16 reads it as a match",
               {{"with", jacoby == true ? "with" : "without"}}));
  }
  if (jacoby) {
    set_tag(transcript, "Jacoby", *jacoby ? "On" : "Off");
  }
  if (cube == false || (cube && tag_value(transcript.tags, "cubelimit") == "1")) {
    set_tag(transcript, "CubeLimit", std::to_string(cube == true ? kUsualCubeLimit : 1));
  }
  if (!given["opening"].is_null()) {
    set_tag(transcript, "Opening", given["opening"].string("opening"));
  }
  if (flag("jacoby") == true && (transcript.length != 0 || cube == false)) {
    transcript.warnings.emplace_back(kJacobyLeftOut);
  }
  return cube || shows_cube(transcript);
}

std::vector<Position> likely_starts(const Transcript& transcript, const Json& fixed) {
  std::vector<Position> starts = stated_starts(transcript);
  if (fixed.members().empty()) {
    return starts;
  }
  // Every field but the number of checkers implies the game that it belongs to.
  const bool implies_game = fixed.members().size() > 1 || fixed.find("checkers") == nullptr;
  const Variant variant = (implies_game ? rules_from_json(fixed) : starts.front().rules).variant;
  const auto fitting = std::ranges::find_if(
      starts, [&](const Position& start) { return start.rules.variant == variant; });
  Json fields = to_json(fitting == starts.end() ? Rules{.variant = variant} : fitting->rules);
  const Rules rules = rules_from_json(fields.update(fixed));
  if (fitting != starts.end() && fitting->rules.checkers == rules.checkers) {
    return {with_rules(*fitting, fixed)};
  }
  return {Position{.rules = rules, .board = start_board(rules)}};
}

std::optional<bool> tag_switch(const Json& tags, std::string_view lower_name) {
  const std::string value = lowered(tag_value(tags, lower_name));
  if (value.empty()) {
    return std::nullopt;
  }
  return value == "on" || value == "yes" || value == "true" || value == "1";
}

Match empty_match(const Transcript& transcript, const Position& start, bool jacoby,
                  bool cube_known) {
  const Json& tags = transcript.tags;
  std::vector<std::string> warnings = transcript.warnings;
  const std::optional<int> limit = kept_cube_limit(transcript, warnings);
  const bool has_money_cube = transcript.length == 0 && limit != 1;
  const bool beavers = tag_switch(tags, "beaver") == true ||
                       std::ranges::any_of(transcript.games, [](const GameTranscript& game) {
                         return game.count(TranscriptEntry::Kind::kBeaver) > 0;
                       });
  const Json terms = Json::object({{"length", transcript.length},
                                   {"opening", kept_opening(transcript, start, warnings)},
                                   {"crawford", tag_switch(tags, "crawford")},
                                   {"jacoby", has_money_cube && jacoby},
                                   {"beavers", has_money_cube && beavers},
                                   {"cube_limit", limit},
                                   {"cube_known", cube_known}});
  Match match(terms_from_json(start, terms), DiceSource::unpredictable());
  const bool denies_cube_wrongly = !limit && tag_value(tags, "cubelimit") == "1";
  Json::Object notes;
  for (const Json::Member& tag : tags.members()) {
    if (!is_own_tag(tag.name) && !(denies_cube_wrongly && lowered(tag.name) == "cubelimit")) {
      notes.push_back(tag);
    }
  }
  match.players = transcript.players;
  match.tags = std::move(notes);
  match.warnings = std::move(warnings);
  return match;
}

}  // namespace nardy
