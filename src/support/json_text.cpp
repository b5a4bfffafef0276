// JSON to and from text.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "support/error.hpp"
#include "support/json.hpp"
#include "support/utf8.hpp"

namespace nardy {
namespace {

constexpr std::size_t kLongestNumber = 4000;

template <typename T>
bool read_whole(std::string_view digits, T& number, int base = 10) {
  const char* const first = digits.data();
  const char* const last = first + digits.size();
  const auto [end, error] = std::from_chars(first, last, number, base);
  return error == std::errc() && end == last;
}

class Parser {
 public:
  Parser(std::string_view text, std::size_t most_values)
      : text_(text), rest_(text), most_values_(most_values) {}

  Json document() {
    accept("\xEF\xBB\xBF");  // A byte-order mark.
    Json json = value(0);
    skip_space();
    expect(rest_.empty(), "the end");
    return json;
  }

 private:
  void expect(bool found, const char* expected) const {
    if (!found) {
      const std::string_view read = text_.substr(0, text_.size() - rest_.size());
      const auto line = std::ranges::count(read, '\n') + 1;
      const auto column = std::ranges::count_if(read.substr(read.rfind('\n') + 1),
                                                [](char byte) { return (byte & 0xC0) != 0x80; });
      const bool is_one_line = text_.find('\n') >= text_.size() - 1;
      throw ParseError("not_json",
                       is_one_line
                           ? "not JSON at column {column}: expected {expected}"
                           : "not JSON at line {line}, column {column}: expected {expected}",
                       {{"line", line}, {"column", column + 1}, {"expected", expected}});
    }
  }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skip_space() { take(rest_.find_first_not_of(" \t\r\n")); }

  bool accept(std::string_view word) {
    return rest_.starts_with(word) && !take(word.size()).empty();
  }

  bool accept_mark(std::string_view mark) {
    skip_space();
    return accept(mark);
  }

  Json value(int depth) {
    if (++values_ > most_values_) {
      throw ParseError("too_many_values", "the JSON holds more than {most} values",
                       {{"most", most_values_}});
    }
    skip_space();
    if (depth == Json::kDeepest && (rest_.starts_with('{') || rest_.starts_with('['))) {
      throw ParseError("nested_too_deeply", "the JSON is nested too deeply");
    }
    switch (rest_.empty() ? '\0' : rest_.front()) {
      case '{': return object(depth + 1);
      case '[': return array(depth + 1);
      case '"': return string();
      case 't': expect(accept("true"), "a value"); return true;
      case 'f': expect(accept("false"), "a value"); return false;
      case 'n': expect(accept("null"), "a value"); return nullptr;
      default: return number();
    }
  }

  Json array(int depth) {
    take(1);
    Json::Array items;
    while (!accept_mark("]")) {
      expect(items.empty() || accept(","), "',' or ']'");
      items.push_back(value(depth));
    }
    return items;
  }

  Json object(int depth) {
    take(1);
    Json::Object members;
    while (!accept_mark("}")) {
      expect(members.empty() || accept(","), "',' or '}'");
      const std::string name = string();
      expect(accept_mark(":"), "':'");
      members.emplace_back(name, value(depth));
    }
    return members;
  }

  std::string_view digits(const char* expected) {
    const std::string_view found = take(rest_.find_first_not_of("0123456789"));
    expect(!found.empty(), expected);
    if (found.size() > kLongestNumber) {
      throw ParseError("number_too_long", "the JSON holds too long a number");
    }
    return found;
  }

  Json number() {
    std::string whole = accept("-") ? "-" : "";
    // Python writes these, and stored files hold them.
    if (accept("NaN")) {
      return std::nan("");
    }
    if (accept("Infinity")) {
      return whole.empty() ? HUGE_VAL : -HUGE_VAL;
    }
    whole += accept("0") ? "0" : digits("a value");
    const std::string_view fraction = accept(".") ? digits("a digit") : "";
    const bool has_exponent = accept("e") || accept("E");
    if (fraction.empty() && !has_exponent) {
      if (std::int64_t small = 0; read_whole(whole, small)) {
        return small;
      }
      if (std::uint64_t vast = 0; read_whole(whole, vast)) {
        return vast;
      }
    }
    std::int64_t exponent = 0;
    if (has_exponent) {
      const bool is_negative = !accept("+") && accept("-");
      int size = 1'000'000;  // Stays if it has too many digits.
      read_whole(digits("a digit"), size);
      exponent = is_negative ? -size : size;
    }
    // Written without a decimal point, which strtod would look for in the caller's locale.
    whole.append(fraction).append("e").append(std::to_string(exponent - std::ssize(fraction)));
    return std::strtod(whole.c_str(), nullptr);
  }

  std::string string() {
    expect(accept_mark("\""), "a name in double quotes");
    std::string text;
    while (!accept("\"")) {
      expect(!rest_.empty() && static_cast<unsigned char>(rest_.front()) >= ' ', "a closing quote");
      const std::size_t place = text_.size() - rest_.size();
      const std::optional<char32_t> point = accept("\\") ? escaped() : take_code_point(rest_);
      if (!point) {
        throw ParseError("not_utf8", "byte {byte} is not UTF-8", {{"byte", place + 1}});
      }
      append_code_point(text, *point);
    }
    return text;
  }

  char32_t escaped() {
    if (!accept("u")) {
      const std::size_t place = std::string_view("\"\\/bfnrt").find(rest_.empty() ? '?' : rest_[0]);
      expect(place != std::string_view::npos, "an escape such as \\n");
      take(1);
      return U"\"\\/\b\f\n\r\t"[place];
    }
    std::uint16_t high = 0;
    expect(rest_.size() >= 4 && read_whole(take(4), high, 16), "four hexadecimal digits");
    std::uint16_t low = 0;
    if (high >> 10 == 0xD800 >> 10 && rest_.starts_with("\\u") &&
        read_whole(rest_.substr(2, 4), low, 16) && low >> 10 == 0xDC00 >> 10) {
      take(6);
      return 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF);
    }
    return high;
  }

  std::string_view text_;
  std::string_view rest_;
  std::size_t most_values_;
  std::size_t values_ = 0;
};

template <typename Number>
std::string_view append_number(std::string& out, Number number) {
  std::array<char, 32> digits{};
  const std::size_t begin = out.size();
  out.append(digits.data(),
             std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  return std::string_view(out).substr(begin);
}

void append_string(std::string& out, std::string_view text) {
  out += '"';
  while (!text.empty()) {
    if (const char letter = text.front(); letter >= ' ' && letter <= '~') {
      if (letter == '"' || letter == '\\') {
        out += '\\';
      }
      out += letter;
      text.remove_prefix(1);
    } else if (const char32_t point = take_code_point(text).value_or(kReplacement);
               needs_escape(point)) {
      append_escape(out, point);
    } else {
      append_code_point(out, point);
    }
  }
  out += '"';
}

void append_real(std::string& out, double number) {
  if (!std::isfinite(number)) {
    out += "null";
  } else if (append_number(out, number).find_first_of(".e") == std::string_view::npos) {
    out += ".0";  // So that it is read back as a real.
  }
}

void append(std::string& out, const Json& json) {
  bool is_first = true;
  const auto separate = [&] {
    if (!std::exchange(is_first, false)) {
      out += ',';
    }
  };
  switch (json.kind()) {
    case Json::Kind::kNull: out += "null"; break;
    case Json::Kind::kBool: out += json.boolean() ? "true" : "false"; break;
    case Json::Kind::kInteger: append_number(out, json.integer()); break;
    case Json::Kind::kVast: append_number(out, json.natural()); break;
    case Json::Kind::kReal: append_real(out, json.number()); break;
    case Json::Kind::kString: append_string(out, json.string()); break;
    case Json::Kind::kArray:
      out += '[';
      for (const Json& item : json.items()) {
        separate();
        append(out, item);
      }
      out += ']';
      break;
    case Json::Kind::kObject:
      out += '{';
      for (const Json::Member& member : json.members()) {
        separate();
        append_string(out, member.name);
        out += ':';
        append(out, member.value);
      }
      out += '}';
      break;
  }
}

}  // namespace

Json Json::parse(std::string_view text, std::size_t most_values) {
  return Parser(text, most_values).document();
}

std::string Json::dump() const {
  std::string out;
  append(out, *this);
  return out;
}

}  // namespace nardy
