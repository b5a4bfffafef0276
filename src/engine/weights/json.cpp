#include "engine/weights/json.hpp"

#include <algorithm>
#include <charconv>

#include "rules/error.hpp"
#include "support/lazy.hpp"

namespace nardy {
namespace {

constexpr int kDeepest = 64;

bool read_number(std::string_view digits, int base, std::uint64_t& number) {
  const char* const first = digits.data();
  const char* const last = first + digits.size();
  const auto [end, error] = std::from_chars(first, last, number, base);
  return error == std::errc() && end == last;
}

class Parser {
 public:
  explicit Parser(std::string_view source) : rest_(source) {}

  Json document() {
    Json json = value(0);
    skip_space();
    demand(rest_.empty());
    return json;
  }

 private:
  static void demand(bool sound) {
    if (!sound) {
      throw InvalidArgument("its header is not JSON");
    }
  }

  std::string_view take(std::size_t count) {
    demand(count <= rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  void skip_space() { take(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

  bool accept(char mark) {
    skip_space();
    return rest_.starts_with(mark) && !take(1).empty();
  }

  Json value(int depth) {
    demand(depth < kDeepest);
    Json json;
    if (accept('{')) {
      json.kind = Json::Kind::kObject;
      json.items = items('}', depth + 1);
    } else if (accept('[')) {
      json.kind = Json::Kind::kArray;
      json.items = items(']', depth + 1);
    } else if (rest_.starts_with('"')) {
      json.kind = Json::Kind::kString;
      json.text = string();
    } else {
      json.kind = Json::Kind::kLiteral;
      json.text = take(std::min(rest_.find_first_of(" \t\r\n\",:[]{}"), rest_.size()));
      demand(!json.text.empty());
    }
    return json;
  }

  std::vector<Json> items(char closer, int depth) {
    std::vector<Json> found;
    while (!accept(closer)) {
      demand(found.empty() || accept(','));
      std::string name;
      if (closer == '}') {
        name = string();
        demand(accept(':'));
      }
      found.emplace_back(value(depth)).name = std::move(name);
    }
    return found;
  }

  std::string string() {
    demand(accept('"'));
    std::string text;
    for (char letter = take(1)[0]; letter != '"'; letter = take(1)[0]) {
      text += letter == '\\' ? escaped() : letter;
    }
    return text;
  }

  /// Whatever the engine reads is ASCII, so other code points need only a placeholder.
  char escaped() {
    const char code = take(1)[0];
    if (code == 'u') {
      std::uint64_t point = 0;
      demand(read_number(take(4), 16, point));
      return point < 0x80 ? static_cast<char>(point) : '?';
    }
    const std::size_t place = std::string_view("\"\\/bfnrt").find(code);
    demand(place != std::string_view::npos);
    return "\"\\/\b\f\n\r\t"[place];
  }

  std::string_view rest_;
};

}  // namespace

Json Json::parse(std::string_view source) { return Parser(source).document(); }

const Json& Json::operator[](std::string_view member) const {
  const auto found = std::ranges::find(items, member, &Json::name);
  return found == items.end() ? lazy<Json>() : *found;
}

std::uint64_t Json::natural() const {
  std::uint64_t number = 0;
  if (kind != Kind::kLiteral || !read_number(text, 10, number)) {
    throw InvalidArgument("'" + text + "' stands where a whole number should");
  }
  return number;
}

std::vector<std::uint64_t> Json::naturals() const {
  if (kind != Kind::kArray && kind != Kind::kAbsent) {
    throw InvalidArgument("'" + name + "' must be a list of whole numbers");
  }
  std::vector<std::uint64_t> numbers(items.size());
  std::ranges::transform(items, numbers.begin(), &Json::natural);
  return numbers;
}

}  // namespace nardy
