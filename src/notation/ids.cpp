#include "notation/ids.hpp"

#include <algorithm>
#include <bit>

#include "notation/id_fields.hpp"
#include "notation/text.hpp"
#include "rules/facts.hpp"
#include "rules/validate.hpp"
#include "support/error.hpp"

namespace nardy {

void check_situation(const Situation& situation) {
  if (situation.doubled && situation.dice) {
    throw InvalidArgument("doubled_after_roll",
                          "a double comes before the roll, so there are no dice yet");
  }
  if (situation.doubled && !situation.stakes.may_double()) {
    throw InvalidArgument("doubled_without_cube",
                          "the side on roll has doubled, but may not turn this cube");
  }
}

std::optional<Situation> find_id(std::string_view text, IdCheck check) {
  constexpr std::size_t kLongestText = 100'000;  // An ID may be pasted with the post around it.
  constexpr std::string_view kQuotes("\"'`\0", 4);
  constexpr std::array kForms{std::pair("a FIBS board line", &find_fibs_line),
                              std::pair("an XGID", &find_xgid), std::pair("an OGID", &find_ogid),
                              std::pair("a GNU ID", &find_gnubg_id)};
  check_length(text, kLongestText, "text");
  const std::string spaced = with_plain_spaces(text);
  const std::string_view plain = trimmed(trimmed(trimmed(spaced), kQuotes));
  const std::string lower = lowered(plain);
  for (const auto& [form, find] : kForms) {
    try {
      if (const std::optional<Situation> found = find({.text = plain, .lower = lower})) {
        if (check == IdCheck::kWhole) {
          check_situation(*found);
        }
        return found;
      }
    } catch (const InvalidPosition&) {
      throw;
    } catch (const Error& cause) {
      ParseError error = as_parse_error(cause);
      error.locate("cannot read this as {form}: ", {{"form", form}});
      throw ParseError(error);
    }
  }
  return std::nullopt;
}

Stakes stated_stakes(Stakes stated) {
  const int limit = stated.cube_limit.value_or(0);
  const int reached = stated.owner == Owner::kNobody ? stated.cube : std::max(stated.cube, 2);
  if (limit < reached || limit >= kUsualCubeLimit ||
      !std::has_single_bit(static_cast<unsigned>(limit))) {
    stated.cube_limit.reset();
  }
  const bool has_money_cube = stated.match_length == 0 && stated.has_cube();
  stated.jacoby &= has_money_cube;
  stated.beavers &= has_money_cube;
  stated.crawford &=
      std::max(stated.score[0], stated.score[1]) == stated.match_length - 1 && reached == 1;
  return checked_stakes(stated);
}

std::optional<std::string_view> IdText::after_label(std::string_view label, std::size_t& at) const {
  while ((at = lower.find(label, at)) != lower.npos) {
    at += label.size();
    Scanner scanner(text.substr(at));
    scanner.take(" ");
    if (scanner.take_one_of("=:")) {
      scanner.take(" ");
      return scanner.rest();
    }
  }
  return std::nullopt;
}

Cells cells_of(const Board& board) {
  Cells cells{};
  for (Point point = 1; point <= kBar; ++point) {
    cells[point] += board.mine.count[point];
    cells[kBar - point] -= board.theirs.count[point];
  }
  return cells;
}

Sides sides_of(const Cells& cells) {
  if (cells[0] > 0 || cells[kBar] < 0) {
    throw ParseError("wrong_bar", "a checker is on the other side's bar");
  }
  Sides sides;
  for (Point point = 1; point <= kBar; ++point) {
    sides[0].count[point] = std::max(cells[point], 0);
    sides[1].count[point] = std::max(-cells[kBar - point], 0);
  }
  return sides;
}

Cells turned(const Cells& cells) {
  Cells other{};
  std::transform(cells.rbegin(), cells.rend(), other.begin(), [](int count) { return -count; });
  return other;
}

void refuse_field(std::string_view field, std::string_view expected, std::string_view text) {
  throw ParseError("bad_id_field", "{field} must be {expected}, not {text}",
                   {{"field", field}, {"expected", expected}, {"text", quoted_text(text, 20)}});
}

void refuse_field_count(std::size_t needed, std::size_t count) {
  throw ParseError("id_field_count", "it needs {needed} fields between colons, and has {count}",
                   {{"needed", needed}, {"count", count}});
}

int number_in(std::string_view text, std::string_view field, int low, int high) {
  Scanner scanner(trimmed(text));
  const int sign = scanner.take_run("+-", 1) == "-" ? -1 : 1;
  const std::optional<int> size = number_of(scanner.rest(), 9);
  if (!size || sign * *size < low || sign * *size > high) {
    refuse_field(field, filled("a number from {low} to {high}", {{"low", low}, {"high", high}}),
                 text);
  }
  return sign * *size;
}

std::optional<Dice> dice_in(std::string_view text) {
  if (text.size() != 2 || !consists_of(text, "123456")) {
    return std::nullopt;
  }
  return Dice::of(text[0] - '0', text[1] - '0');
}

std::optional<Dice> dice_if_rolled(int first, int second) {
  return first == 0 && second == 0 ? std::nullopt : std::optional(checked_dice(first, second));
}

void check_has_ids(const Rules& rules, const char* form) {
  if (!facts_of(rules.variant).has_ids) {
    std::string game = facts_of(rules.variant).title;
    std::ranges::replace(game, ' ', '-');
    throw InvalidArgument("no_id_for_game", "{form} cannot hold a " + game + " position",
                          {{"form", form}, {"game", facts_of(rules.variant).name}});
  }
}

}  // namespace nardy
