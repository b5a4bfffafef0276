#include "notation/stakes_text.hpp"

#include <algorithm>
#include <cmath>

#include "notation/text.hpp"
#include "rules/json_forms.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

using Score = std::array<int, 2>;

std::string replaced(std::string_view text, char from, char to) {
  std::string result(text);
  std::ranges::replace(result, from, to);
  return result;
}

/// Points won, as in `2-4`, or else points needed, as in `3a-5a` or `3-away, 5-away`.
std::optional<Score> score_in(std::string_view text, bool is_away) {
  const std::string plain = lowered(with_plain_spaces(text));
  Scanner scanner(plain);
  Score score{};
  for (const int side : {0, 1}) {
    scanner.skip_spaces();
    const std::optional<int> points = scanner.take_number(5);
    if (is_away) {
      scanner.take_one_of(" -");
    }
    if (!points || (is_away && !scanner.take("away") && !scanner.take("a"))) {
      return std::nullopt;
    }
    score[side] = *points;
    scanner.skip_spaces();
    if (side == 0 && !scanner.take_one_of(is_away ? "-:,/" : "-:,") && !is_away) {
      return std::nullopt;
    }
  }
  return scanner.done() ? std::optional(score) : std::nullopt;
}

/// Points needed imply a match, of the least length that has them if none is given.
void set_score(Json& fields, const std::string& text) {
  auto length = static_cast<int>(fields["match_length"].integer(0, kMostPoints, "match_length"));
  std::optional<Score> won = score_in(text, false);
  if (const std::optional<Score> needed = score_in(text, true)) {
    const auto [nearest, farthest] = std::minmax((*needed)[0], (*needed)[1]);
    length = length > 0 ? length : farthest;
    if (nearest == 0 || farthest > length) {
      throw InvalidArgument("no_such_score", "a match to {length} has no score {score}",
                            {{"length", length}, {"score", trimmed(with_plain_spaces(text))}});
    }
    won = {length - (*needed)[0], length - (*needed)[1]};
  } else if (!won) {
    throw ParseError(
        "unreadable_score",
        "cannot read the score {text}: write it as 2-4 or 3a-5a, the side on roll first",
        {{"text", quoted_text(text, 40)}});
  } else if (length == 0) {
    throw InvalidArgument("score_needs_length", "--score needs --match-length");
  }
  fields.set("match_length", length).set("score", Json::array_of(*won));
}

/// Adds one word to the options, unless it is none of theirs.
bool read_word(std::string_view word, Json& options) {
  const std::size_t equals = word.find('=');
  const std::string name = replaced(word.substr(0, equals), '-', '_');
  const std::string_view value = equals == word.npos ? "" : word.substr(equals + 1);
  if (score_in(word, true)) {
    options.set("score", word);
  } else if (word == "cubeful" || word == "cubeless") {
    options.set("cubeful", word == "cubeful");
  } else if (word == "crawford" || word == "jacoby" || word == "beavers") {
    options.set(word, true);
  } else if ((name == "cube" || name == "cube_limit" || name == "match_length") &&
             number_of(value, 9)) {
    options.set(name, number_of(value, 9));
  } else if ((name == "owner" || name == "score") && !value.empty()) {
    options.set(name, value);
  } else {
    return false;
  }
  return true;
}

/// Spreadsheets and data frames write 2 as 2.0, and people write "Mine".
Json as_meant(const Json& value) {
  if (value.is_array()) {
    return Json::array_of(value.items(), as_meant);
  }
  if (value.is_number() && std::abs(value.number()) <= kMostPoints &&
      value.number() == std::floor(value.number())) {
    return static_cast<int>(value.number());
  }
  return value.is_string() ? lowered(trimmed(with_plain_spaces(value.string()))) : value;
}

Stakes read_fields(const Json& cell) {
  const Json known = to_json(Stakes{.cube_limit = 1});
  Json fields = to_json(Stakes{});
  for (const auto& [name, value] : cell.members()) {
    if (known.find(name) == nullptr) {
      throw ParseError("unknown_field", "stakes have no field {field}",
                       {{"field", quoted_text(name, 40)}});
    }
    Json meant = as_meant(value);
    const bool is_digit = meant.is_integer() && (meant.number() == 0 || meant.number() == 1);
    fields.set(name, known[name].is_bool() && is_digit ? Json(meant.number() == 1) : meant);
  }
  if (fields["score"].is_string()) {
    set_score(fields, std::string(fields["score"].string()));
  }
  return stakes_from_json(fields);
}

}  // namespace

std::string stakes_text(const std::optional<Stakes>& stakes) {
  if (!stakes) {
    return "cubeless";
  }
  const Json fields = to_json(*stakes);
  const Json defaults = to_json(Stakes{});
  std::string text;
  for (const auto& [name, value] : fields.members()) {
    const bool is_score = name == "score";
    if (is_score ? stakes->match_length == 0 : value.dump() == defaults[name].dump()) {
      continue;
    }
    text += (text.empty() ? "" : " ") + replaced(name, '_', '-');
    if (is_score) {
      text +=
          filled("={mine}-{theirs}", {{"mine", stakes->score[0]}, {"theirs", stakes->score[1]}});
    } else if (!value.is_bool()) {
      text += "=" + (value.is_string() ? value.string() : value.dump());
    }
  }
  return text.empty() ? "cubeful" : text;
}

std::optional<Stakes> read_stakes(const Json& cell, const std::optional<Stakes>& if_empty) {
  if (cell.is_object()) {
    return read_fields(cell);
  }
  const std::string text = cell.is_null() ? "" : with_plain_spaces(cell.string("stakes"));
  const std::string lower = lowered(text);
  Json options = Json::object();
  for (const std::string_view word : words_of(lower)) {
    if (!read_word(word, options)) {
      throw ParseError("unreadable_stakes",
                       "cannot read the stakes {text}: write cubeless, cubeful, or words such as "
                       "cube=2 owner=mine match-length=7 score=2-4",
                       {{"text", quoted_text(trimmed(text), 60)}});
    }
  }
  return options.members().empty() ? if_empty : with_options(std::nullopt, options);
}

std::optional<Stakes> with_options(const std::optional<Stakes>& carried, Json options) {
  const Json said = options["cubeful"];
  options.erase("cubeful");
  const auto others = options.members();
  if (said.is_null() ? others.empty() && !carried : !said.boolean("cubeful")) {
    if (!others.empty()) {
      const std::string& first = std::ranges::min_element(others, {}, &Json::Member::name)->name;
      throw InvalidArgument("cubeless_with_stakes", "--cubeless does not go with --{option}",
                            {{"option", replaced(first, '_', '-')}});
    }
    return std::nullopt;
  }
  Json fields = to_json(carried.value_or(Stakes{}));
  fields.update(options);
  if (options["score"].is_string()) {
    set_score(fields, options["score"].string());
  }
  return stakes_from_json(fields);
}

}  // namespace nardy
