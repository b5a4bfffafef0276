#include "play/mat_tags.hpp"

#include <algorithm>

#include "notation/position_text.hpp"
#include "notation/text.hpp"
#include "play/mat_writer.hpp"
#include "play/variations.hpp"
#include "rules/facts.hpp"
#include "support/utf8.hpp"

namespace nardy {
namespace {

constexpr std::size_t kLongestName = 60;

/// Whether it does more than show: a control code, a change of direction or an invisible mark.
/// The joiners of emoji and Persian, and the spaces that keep words together, only show.
bool is_hidden(char32_t point) {
  constexpr std::array<std::pair<char32_t, char32_t>, 9> kRanges{{{0xAD, 0xAD},
                                                                  {0x61C, 0x61C},
                                                                  {0x180E, 0x180E},
                                                                  {0x2000, 0x200B},
                                                                  {0x200E, 0x200F},
                                                                  {0x202A, 0x202E},
                                                                  {0x205F, 0x206F},
                                                                  {0xFEFF, 0xFEFF},
                                                                  {0xFFF9, 0xFFFB}}};
  return needs_escape(point) || std::ranges::any_of(kRanges, [&](auto range) {
           return point >= range.first && point <= range.second;
         });
}

/// The words between any white space or `gaps`, with one space between them.
std::string joined_words(std::string_view text, std::string_view gaps) {
  const std::string plain = with_plain_spaces(text);
  std::string joined;
  for (const std::string_view word : words_of(plain, gaps)) {
    joined.append(joined.empty() ? "" : " ").append(word);
  }
  return joined;
}

void append_tag(std::string& text, std::string_view name, std::string_view value) {
  std::string label = joined_words(one_line(name, kLongestName), " \"]");
  // gnubg reads a tag that begins with "Game " as a note on dice, and may crash on it.
  for (std::size_t at = 0; (at = label.find("Game ", at)) != label.npos;) {
    label[at + 4] = '_';
  }
  text += "; [" + (label.empty() ? "Note" : label) + " \"" + one_line(value) + "\"]\n";
}

void append_variation(std::string& text, const Position& start) {
  if (const Variation* const variation = variation_of(start)) {
    append_tag(text, "Variation", variation->name);
    return;
  }
  append_tag(
      text, "Variation",
      (start.rules.variant == Variant::kLongNardy ? kLongVariation : kBackgammonVariation).name);
  append_tag(text, "Start", position_text(start));
}

void append_terms(std::string& text, const Match& match) {
  const MatchTerms& terms = match.terms();
  const auto append_switch = [&](const char* name, bool is_on) {
    if (match.cube_known()) {  // The tag would show a cube.
      append_tag(text, name, is_on ? "On" : "Off");
    }
  };
  append_variation(text, terms.start);
  if (!facts_of(match.rules().variant).opens_with_both_dice ||
      terms.opening != OpeningRule::kBothDice) {
    append_tag(text, "Opening", kOpeningNames[static_cast<int>(terms.opening)]);
  }
  if (match.length() > 0) {
    append_switch("Crawford", terms.crawford);
  } else {
    append_switch("Jacoby", terms.stakes.jacoby);
    append_switch("Beaver", terms.stakes.beavers);
  }
}

void append_game(std::string& text, const GameRecord& game, int number) {
  if (const GameState& first = game.first(); first.is_set_up) {
    const std::optional<int> owner = cube_owner(first.stakes);
    append_tag(text, "Setup " + std::to_string(number),
               position_text(first.position) + "; cube " + std::to_string(first.stakes.cube) +
                   (owner ? "; owner " + std::to_string(*owner + 1) : ""));
  }
  if (game.now().ending == Ending::kBrokenOff) {
    const Action* const last = game.last_turn();
    append_tag(text, "Break " + std::to_string(number),
               last != nullptr && !last->after ? last->notation : "");
  }
}

}  // namespace

std::string one_line(std::string_view text, std::size_t most) {
  std::string line;
  for (std::size_t count = 0; count < most && !text.empty(); ++count) {
    const char32_t point = take_code_point(text).value_or(kReplacement);
    append_code_point(line, is_hidden(point) ? U' ' : point);
  }
  return line;
}

std::string column_name(std::string_view name, int seat) {
  std::string line = with_plain_spaces(one_line(name, kLongestName));
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::size_t next = line.find_first_not_of(' ', at + 1);
    if (line[at] == ',' && next != line.npos && kDigits.find(line[next]) != line.npos) {
      line[at] = ' ';
    }
  }
  const std::string words = joined_words(line, " :;#[");
  return words.empty() ? "Player " + std::to_string(seat + 1) : words;
}

bool is_own_tag(std::string_view name) {
  constexpr std::array<std::string_view, 8> kNames{"player 1", "player 2", "variation", "start",
                                                   "opening",  "crawford", "jacoby",    "beaver"};
  const std::string lower = lowered(name);
  Scanner scanner(lower);
  const bool is_of_a_game =
      (scanner.take("break ") || scanner.take("setup ")) && number_of(scanner.rest(), 9);
  return is_of_a_game || std::ranges::find(kNames, lower) != kNames.end();
}

std::string mat_tags(const Match& match) {
  const std::optional<int> limit = match.terms().stakes.cube_limit;
  std::string text;
  for (const auto& [name, value] : match.tags.members()) {
    if (!is_own_tag(name) && !(limit && lowered(name) == "cubelimit")) {
      append_tag(text, name, value.string());
    }
  }
  append_tag(text, "Player 1", match.players[0]);
  append_tag(text, "Player 2", match.players[1]);
  append_terms(text, match);
  if (limit) {
    append_tag(text, "CubeLimit", std::to_string(*limit));
  }
  const std::vector<int> numbers = match.game_numbers();
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    append_game(text, *match.games()[index], numbers[index]);
  }
  return text;
}

}  // namespace nardy
