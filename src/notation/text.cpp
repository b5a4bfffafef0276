#include "notation/text.hpp"

#include <algorithm>

#include "support/utf8.hpp"

namespace nardy {
namespace {

constexpr bool is_space(char32_t point) {
  if (point < 0x80) {
    return (point >= '\t' && point <= '\r') || (point >= 0x1C && point <= ' ');
  }
  constexpr std::u32string_view kOthers = U"\x85\xA0\x1680\x2028\x2029\x202F\x205F\x3000\xFEFF";
  return (point >= 0x2000 && point <= 0x200A) || kOthers.find(point) != kOthers.npos;
}

}  // namespace

std::string with_plain_spaces(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; })) {
    return std::string(text);
  }
  std::string plain;
  while (!text.empty()) {
    const char32_t point = take_code_point(text).value_or(kReplacement);
    append_code_point(plain, is_space(point) ? U' ' : point);
  }
  return plain;
}

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = static_cast<char>(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
  }
  return lower;
}

std::string_view trimmed(std::string_view text, std::string_view edges) {
  text.remove_prefix(std::min(text.find_first_not_of(edges), text.size()));
  return text.substr(0, text.find_last_not_of(edges) + 1);
}

std::size_t length_of(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string_view first_characters(std::string_view text, std::size_t most) {
  std::string_view rest = text;
  for (std::size_t count = 0; count < most && !rest.empty(); ++count) {
    take_code_point(rest);
  }
  return text.substr(0, text.size() - rest.size());
}

void check_length(std::string_view text, std::size_t most, const char* subject) {
  constexpr std::size_t kWidestCodePoint = 4;
  if (text.size() <= most || (text.size() <= kWidestCodePoint * most && length_of(text) <= most)) {
    return;
  }
  std::string figure = std::to_string(most);
  if (figure.size() > 3) {
    figure.insert(figure.size() - 3, ",");
  }
  throw ParseError("text_too_long", "the {subject} is longer than " + figure + " characters",
                   {{"subject", subject}, {"most", most}});
}

std::vector<std::string_view> fields_of(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t end = 0; (end = text.find(separator)) != text.npos;) {
    fields.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  fields.push_back(text);
  return fields;
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view gaps) {
  std::vector<std::string_view> words;
  for (std::size_t end = 0, begin = 0; (begin = text.find_first_not_of(gaps, end)) != text.npos;) {
    end = text.find_first_of(gaps, begin);
    words.push_back(text.substr(begin, end - begin));
  }
  return words;
}

bool consists_of(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == text.npos;
}

std::optional<int> number_of(std::string_view text, std::size_t most_digits) {
  if (text.empty() || text.size() > most_digits) {
    return std::nullopt;
  }
  int number = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9') {
      return std::nullopt;
    }
    number = (10 * number) + (digit - '0');
  }
  return number;
}

ParseError as_parse_error(const Error& cause) {
  ParseError error(cause.code(), cause.what());
  for (const Detail& detail : cause.details()) {
    error.locate("", {detail});
  }
  return error;
}

std::string_view Scanner::take_first(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(taken.size());
  return taken;
}

bool Scanner::take(std::string_view literal) {
  return rest_.starts_with(literal) && !take_first(literal.size()).empty();
}

bool Scanner::take_one_of(std::string_view characters) { return !take_run(characters, 1).empty(); }

std::string_view Scanner::take_run(std::string_view characters, std::size_t most) {
  return take_first(std::min(rest_.substr(0, most).find_first_not_of(characters), most));
}

std::optional<int> Scanner::take_number(std::size_t most_digits) {
  Scanner ahead = *this;
  const std::optional<int> number = number_of(ahead.take_run(kDigits), most_digits);
  if (number) {
    *this = ahead;
  }
  return number;
}

std::string_view Scanner::take_word() { return take_first(rest_.find(' ')); }

}  // namespace nardy
