#include "support/error.hpp"

#include <algorithm>

#include "support/utf8.hpp"

namespace nardy {
namespace {

/// Odd spaces, joiners and marks of direction. A message spells them out, since one is often the
/// very cause of the fault.
bool is_invisible(char32_t point) {
  constexpr char32_t kRanges[][2]{
      {0xA0, 0xA0},     {0xAD, 0xAD},     {0x600, 0x605},   {0x61C, 0x61C},   {0x6DD, 0x6DD},
      {0x70F, 0x70F},   {0x1680, 0x1680}, {0x180E, 0x180E}, {0x2000, 0x200F}, {0x202A, 0x202F},
      {0x205F, 0x206F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}, {0xFFF9, 0xFFFB}};
  return std::ranges::any_of(
      kRanges, [&](const auto& range) { return point >= range[0] && point <= range[1]; });
}

}  // namespace

Detail::Detail(const char* name, std::string_view text) : name(name), text(text) {}

Detail::Detail(const char* name, std::int64_t number)
    : name(name), text(std::to_string(number)), is_number(true) {}

std::string filled(std::string_view pattern, Details details) {
  std::string text;
  while (!pattern.empty()) {
    const std::size_t end = pattern.front() == '{' ? pattern.find('}') : std::string_view::npos;
    const Detail* const named =
        end == std::string_view::npos
            ? details.end()
            : std::ranges::find(details, pattern.substr(1, end - 1), &Detail::name);
    const bool is_value = named != details.end();
    text += is_value ? named->text : pattern.substr(0, 1);
    pattern.remove_prefix(is_value ? end + 1 : 1);
  }
  return text;
}

Error::Error(const char* type, const char* code, std::string_view pattern, Details details)
    : type_(type), code_(code), message_(filled(pattern, details)), details_(details) {}

void Error::locate(std::string_view pattern, Details details) {
  message_.insert(0, filled(pattern, details));
  details_.insert(details_.end(), details);
}

InvalidArgument::InvalidArgument(const char* code, std::string_view pattern, Details details)
    : Error("InvalidArgumentError", code, pattern, details) {}

InvalidPosition::InvalidPosition(const char* code, std::string_view pattern, Details details)
    : Error("InvalidPositionError", code, pattern, details) {}

ParseError::ParseError(const char* code, std::string_view pattern, Details details)
    : Error("ParseError", code, pattern, details) {}

IllegalMove::IllegalMove(const char* code, std::string_view pattern, Details details)
    : Error("IllegalMoveError", code, pattern, details) {}

InvalidWeights::InvalidWeights(std::string_view cause) : InvalidWeights("bad_weights", cause, {}) {}

InvalidWeights::InvalidWeights(const char* code, std::string_view pattern, Details details)
    : Error("WeightsError", code, pattern, details) {}

Refused::Refused(const char* code, std::string_view pattern, Details details)
    : Error("Refused", code, pattern, details) {}

Stopped::Stopped() : Error("Stopped", "stopped", "the request was stopped", {}) {}

void refuse_range(std::string_view value, std::int64_t low, std::int64_t high, const char* name) {
  throw InvalidArgument("out_of_range",
                        "{field} must be an integer from {low} to {high}, not {value}",
                        {{"field", name}, {"low", low}, {"high", high}, {"value", value}});
}

std::int64_t within(std::int64_t value, std::int64_t low, std::int64_t high, const char* name) {
  if (value < low || value > high) {
    refuse_range(std::to_string(value), low, high, name);
  }
  return value;
}

std::string quoted_text(std::string_view text, std::size_t most) {
  std::string shown = "'";
  for (std::size_t count = 0; !text.empty() && count < most; ++count) {
    const char32_t letter = take_code_point(text).value_or(kReplacement);
    if (needs_escape(letter) || is_invisible(letter)) {
      append_escape(shown, letter);
    } else {
      append_code_point(shown, letter);
    }
  }
  return shown + (text.empty() ? "'" : "...'");
}

}  // namespace nardy
