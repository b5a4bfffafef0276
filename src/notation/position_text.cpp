#include "notation/position_text.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "notation/ids.hpp"
#include "notation/position_id.hpp"
#include "notation/text.hpp"
#include "rules/facts.hpp"
#include "rules/json_forms.hpp"
#include "rules/legality.hpp"
#include "rules/validate.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

constexpr std::size_t kLongestPosition = 1000;

bool looks_miscounted(const Rules& rules, const Side& side) {
  return side.off() > 0 && !side.all_home() && !has_hits(rules.variant);
}

void append_stack(std::string& text, Point point, int count) {
  text.append(" ").append(point_name(point));
  if (count > 1 || point == kOff) {
    text.append(count > 9 ? ":1" : ":").push_back(static_cast<char>('0' + (count % 10)));
  }
}

void append_side(std::string& text, const Rules& rules, const Side& side) {
  for (PointSet rest = side.occupied; rest != 0; rest &= ~only(highest(rest))) {
    append_stack(text, highest(rest), side.count[highest(rest)]);
  }
  if (side.finished() || looks_miscounted(rules, side)) {
    append_stack(text, kOff, side.off());
  }
}

/// Reads every form but the IDs that hold dice and stakes.
class PositionReader {
 public:
  PositionReader(std::string_view text, const Json& fixed)
      : options_(fixed.is_object() ? fixed : Json::object()) {
    const std::string spaced = with_plain_spaces(text);
    text_ = trimmed(spaced);
    check_length(text_, kLongestPosition, "position");
  }

  Position read() {
    const std::vector<std::string_view> all_words = words_of(text_, " ,");
    std::span<const std::string_view> words = all_words;
    while (!words.empty() && read_option(words[0])) {
      words = words.subspan(1);
    }
    const std::string name = words.size() == 1 ? lowered(words[0]) : "";
    if (name == "start") {
      const Rules rules = rules_from_json(options_);
      return {.rules = rules, .board = start_board(rules)};
    }
    if (words.size() == 1 && is_position_id(words[0])) {
      guessed_game_ = options_["game"].is_null();
      fill_in("game", "backgammon");
      sides_ = read_position_id(words[0]);
    } else if (name == "nackgammon") {
      set_up(words[0], {24, 24, 23, 23, 13, 13, 13, 13, 8, 8, 8, 6, 6, 6, 6});
    } else if (name == "hypergammon") {
      set_up(words[0], {24, 23, 22});
    } else {
      read_sides(words);
    }
    return position_of(sides_, rules_from_json(options_));
  }

  [[nodiscard]] std::array<bool, 2> says_off() const {
    return {sides_[0].says_off, sides_[1].says_off};
  }

  /// Whether the text is a Position ID, and nothing names its game.
  [[nodiscard]] bool guessed_game() const { return guessed_game_; }

 private:
  /// The option's value, which is `value` unless it had one.
  const Json& fill_in(std::string_view name, const Json& value) {
    if (options_[name].is_null()) {
      options_.set(name, value);
    }
    return options_[name];
  }

  bool read_option(std::string_view word) {
    std::string spelt = lowered(word);
    std::ranges::replace(spelt, '-', '_');
    const std::size_t equals = spelt.find('=');
    if (equals == spelt.npos && !variant_named(spelt)) {
      return false;
    }
    const std::string name = equals == spelt.npos ? "game" : spelt.substr(0, equals);
    const Json value =
        equals == spelt.npos ? Json(spelt) : option_value(word, name, spelt.substr(equals + 1));
    if (const Json& held = fill_in(name, value); held.dump() != value.dump()) {
      fail(word, ParseError("contradicts_option", "it contradicts {field}={value}",
                            {{"field", name}, {"value", held.shown()}}));
    }
    return true;
  }

  [[nodiscard]] Json option_value(std::string_view word, const std::string& name,
                                  const std::string& text) const {
    if (name == "game" || to_json(Rules{}).find(name) == nullptr) {
      fail(word, ParseError("no_such_option",
                            "the options are checkers, block, block_in_passing, second_from_head"));
    }
    Json value = text;
    if (name == "block_in_passing") {
      const bool is_on = text == "true" || text == "yes" || text == "1";
      value = is_on || text == "false" || text == "no" || text == "0" ? Json(is_on) : value;
    } else if (const std::optional<int> number = number_of(text, 3)) {
      value = number;
    }
    try {
      rules_from_json(Json::object({{name, value}}));
    } catch (const InvalidArgument& error) {
      fail(word, as_parse_error(error));
    }
    return value;
  }

  /// A start of backgammon, with a point for each checker of a side.
  void set_up(std::string_view word, std::initializer_list<Point> checkers) {
    fill_in("checkers", checkers.size());
    if (fill_in("game", "backgammon").string("game") != "backgammon") {
      fail(word, ParseError("start_of_other_game", "it is a start of backgammon"));
    }
    for (const Point point : checkers) {
      ++sides_[0].count[point];
    }
    sides_[1] = sides_[0];
  }

  void read_sides(std::span<const std::string_view> words) {
    std::vector<PointSet> named{0};
    for (const std::string_view word : words) {
      const std::string spelt = lowered(word);
      if (spelt == "vs" || spelt == "vs.") {
        named.push_back(0);
        continue;
      }
      const auto [point, count] = read_stack(word, spelt);
      if (contains(named.back(), point)) {
        fail(word, ParseError("point_named_twice",
                              "a point is named once, with its count after a colon, as in 18:2"));
      }
      named.back() |= only(point);
      Stacks& side = sides_[named.size() == 1 ? 0 : 1];
      side.count[point] = count;
      side.says_off |= point == kOff;
    }
    if (named.size() != 2 || named[0] == 0 || named[1] == 0) {
      throw ParseError("expected_two_sides",
                       "cannot read the position {text}: expected two sides with 'vs' between "
                       "them, as in '24:13 18 13 vs 24:15'; an empty side is written 'off:15'",
                       {{"text", quoted_text(text_)}});
    }
  }

  [[nodiscard]] std::pair<Point, int> read_stack(std::string_view word,
                                                 std::string_view spelt) const {
    Scanner scanner(spelt);
    std::optional<Point> point = scanner.take_number(2);
    if (!point && scanner.take("bar")) {
      point = kBar;
    } else if (!point && scanner.take("off")) {
      point = kOff;
    }
    const std::optional<int> count = scanner.take(":") ? scanner.take_number(3) : 1;
    if (!point || !count || !scanner.done()) {
      fail(word, ParseError("expected_point",
                            "expected a point such as 18, 24:13, bar or off:3, or 'vs'"));
    }
    if (*point > kBar) {
      fail(word, ParseError("no_such_point", "there is no point {point}", {{"point", *point}}));
    }
    return {*point, *count};
  }

  /// `word` is a part of the text.
  [[noreturn]] void fail(std::string_view word, ParseError error) const {
    const std::size_t column =
        1 + length_of(std::string_view(text_).substr(0, word.data() - text_.data()));
    error.locate("cannot read {text} at column {column} of the position: ",
                 {{"text", quoted_text(word, 40)}, {"column", column}});
    throw ParseError(error);
  }

  std::string text_;
  Json options_;
  Sides sides_;
  bool guessed_game_ = false;
};

/// A Position ID does not name its game, but only long nardy piles checkers on the 24 point.
bool looks_like_long_nardy(const Position& position) {
  constexpr int kPiled = 7;
  if (position.board.mine.count[kHead] + position.board.theirs.count[kHead] < kPiled) {
    return false;
  }
  try {
    position_of(sides_of(position.board), {.checkers = position.rules.checkers});
  } catch (const InvalidPosition&) {
    return false;
  }
  return true;
}

}  // namespace

std::string rules_text(const Rules& rules) {
  const Rules usual{.variant = rules.variant};
  std::string text = facts_of(rules.variant).name;
  if (rules == usual) {
    return text;
  }
  const Json fields = to_json(rules);
  const Json defaults = to_json(usual);
  for (const auto& [name, value] : fields.members()) {
    if (value.dump() != defaults[name].dump()) {
      text += " " + name + "=" + (value.is_string() ? value.string() : value.dump());
    }
  }
  return text;
}

std::string position_text(const Position& position) {
  constexpr std::size_t kUsualLength = 120;
  std::string text = rules_text(position.rules);
  text.reserve(kUsualLength);
  append_side(text, position.rules, position.board.mine);
  text += " vs";
  append_side(text, position.rules, position.board.theirs);
  return text;
}

Position parse_position(std::string_view text, const Json& fixed) {
  if (length_of(text) <= kLongestPosition) {
    if (const std::optional<Situation> id = find_id(text, IdCheck::kBoardAndStakes)) {
      return with_rules(id->position, fixed);
    }
  }
  return PositionReader(text, fixed).read();
}

Position with_rules(const Position& position, const Json& fields) {
  Json options = to_json(position.rules);
  for (const auto& [name, value] : fields.members()) {
    if (!value.is_null()) {
      options.set(name, value);
    }
  }
  return position_of(sides_of(position.board), rules_from_json(options));
}

GivenPosition read_position(std::string_view text, const Json& fixed) {
  if (const std::optional<Situation> id = find_id(text)) {
    const Position position = with_rules(id->position, fixed);
    refuse_miscount(position);
    return {.position = position,
            .dice = id->dice,
            .stakes = id->stakes,
            .doubled = id->doubled,
            .seat = 1 - id->player};
  }
  PositionReader reader(text, fixed);
  const Position position = reader.read();
  refuse_miscount(position, reader.says_off());
  if (reader.guessed_game() && looks_like_long_nardy(position)) {
    throw InvalidPosition("looks_like_long_nardy",
                          "this ID does not say its game, and looks like long nardy: write 'long' "
                          "or 'backgammon' before it, or give --game");
  }
  return {.position = position};
}

void refuse_miscount(const Position& position, std::array<bool, 2> says_off) {
  for (const bool is_mine : {true, false}) {
    const Side& side = is_mine ? position.board.mine : position.board.theirs;
    if (!says_off[is_mine ? 0 : 1] && looks_miscounted(position.rules, side)) {
      throw InvalidPosition(
          "miscount",
          std::string(is_mine ? "the side on roll" : "the opponent") +
              " has {count} borne off while not all of its checkers are home, which cannot arise "
              "in a game: is one miscounted? If not, write '{position}'",
          {{"side", is_mine ? "mine" : "theirs"},
           {"count", side.off()},
           {"position", position_text(position)}});
    }
  }
}

}  // namespace nardy
