#include "support/utf8.hpp"

#include <bit>
#include <cstdint>

namespace nardy {
namespace {

constexpr int bytes_for(char32_t point) {
  return 1 + int{point >= 0x80} + int{point >= 0x800} + int{point >= 0x10000};
}

}  // namespace

std::optional<char32_t> take_code_point(std::string_view& text) {
  const auto first = static_cast<std::uint8_t>(text.front());
  text.remove_prefix(1);
  const int length = std::countl_one(first);
  if (length == 0) {
    return first;
  }
  const auto following = static_cast<std::size_t>(length - 1);
  if (length == 1 || length > 4 || text.size() < following) {
    return std::nullopt;
  }
  char32_t point = first & (0x7F >> length);
  for (const char byte : text.substr(0, following)) {
    if ((byte & 0xC0) != 0x80) {
      return std::nullopt;
    }
    point = (point << 6) | (byte & 0x3F);
  }
  if (bytes_for(point) != length || point > 0x10FFFF) {
    return std::nullopt;
  }
  text.remove_prefix(following);
  return point;
}

void append_code_point(std::string& text, char32_t point) {
  const int length = bytes_for(point);
  const char32_t mark = length == 1 ? 0 : 0xFF00 >> length;
  text += static_cast<char>(mark | (point >> (6 * (length - 1))));
  for (int shift = 6 * (length - 2); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | ((point >> shift) & 0x3F));
  }
}

void append_escape(std::string& text, char32_t point) {
  text += '\\';
  if (const std::size_t place = std::u32string_view(U"\n\r\t").find(point);
      place != std::string_view::npos) {
    text += "nrt"[place];
    return;
  }
  text += 'u';
  for (int shift = 12; shift >= 0; shift -= 4) {
    text += "0123456789abcdef"[(point >> shift) & 0xF];
  }
}

}  // namespace nardy
