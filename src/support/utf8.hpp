// Code points in and out of UTF-8 text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace nardy {

inline constexpr char32_t kReplacement = 0xFFFD;

/// Removes the first code point of `text`, which is not empty, or else one byte that is none.
/// Half of a surrogate pair passes, since JSON's escapes and Python's strings can hold one.
std::optional<char32_t> take_code_point(std::string_view& text);

void append_code_point(std::string& text, char32_t point);

/// Whether it would act on a terminal, end a line, or make the text invalid.
constexpr bool needs_escape(char32_t point) {
  return point < 0x20 || (point >= 0x7F && point < 0xA0) || point == 0x2028 || point == 0x2029 ||
         (point >= 0xD800 && point < 0xE000);
}

/// As JSON spells a code point below 0x10000, such as \n or \u001b.
void append_escape(std::string& text, char32_t point);

}  // namespace nardy
