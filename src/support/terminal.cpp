#include "support/terminal.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "support/utf8.hpp"

namespace nardy {
namespace {

using Range = std::pair<char32_t, char32_t>;

/// Besides control codes: those that hide, or that reorder the text around them.
constexpr std::array kInvisible{
    Range{0xAD, 0xAD},     Range{0x61C, 0x61C},   Range{0x2000, 0x200B},
    Range{0x200E, 0x200F}, Range{0x202A, 0x202E}, Range{0x205F, 0x206F},
    Range{0xFEFF, 0xFEFF}, Range{0xFFF9, 0xFFFB}, Range{0xE0000, 0xE007F}};

// The blocks of marks and of wide characters that names use. A rarer one only shifts its row.
constexpr std::array kZeroWidth{Range{0x300, 0x36F}, Range{0x483, 0x489},   Range{0x591, 0x5BD},
                                Range{0x64B, 0x65F}, Range{0x200C, 0x200D}, Range{0xFE00, 0xFE0F}};
constexpr std::array kWide{
    Range{0x1100, 0x115F},   Range{0x2E80, 0xA4CF},   Range{0xAC00, 0xD7A3},
    Range{0xF900, 0xFAFF},   Range{0xFF01, 0xFF60},   Range{0x1F300, 0x1F64F},
    Range{0x1F680, 0x1F6FF}, Range{0x1F900, 0x1FAFF}, Range{0x20000, 0x3FFFD}};

bool is_among(char32_t point, std::span<const Range> ranges) {
  return std::ranges::any_of(
      ranges, [&](const Range& range) { return range.first <= point && point <= range.second; });
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const char32_t point = take_code_point(text).value_or(kReplacement);
    if (!is_among(point, kZeroWidth)) {
      width += is_among(point, kWide) ? 2 : 1;
    }
  }
  return width;
}

/// As Python spells it, so that both halves of nardy show a name alike.
void append_spelled(std::string& text, char32_t point) {
  if (point == '\t' || point == '\n' || point == '\r') {
    append_escape(text, point);
    return;
  }
  const int size = (point > 0xFF ? 1 : 0) + (point > 0xFFFF ? 1 : 0);
  text += {'\\', "xuU"[size]};
  for (int digit = (2 << size) - 1; digit >= 0; --digit) {
    text += "0123456789abcdef"[(point >> (4 * digit)) % 16];
  }
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const char32_t point = take_code_point(text).value_or(kReplacement);
    if (needs_escape(point) || is_among(point, kInvisible)) {
      append_spelled(shown, point);
    } else {
      append_code_point(shown, point);
    }
  }
  return shown;
}

std::string table_text(std::span<const TextRow> rows, std::string_view alignment) {
  TextRow rule(alignment.size());
  for (const TextRow& row : rows) {
    for (std::size_t column = 0; column < rule.size(); ++column) {
      const char mark = rows.front()[column].empty() ? ' ' : '-';
      rule[column].resize(std::max(rule[column].size(), width_of(row[column])), mark);
    }
  }
  const auto line = [&](const TextRow& row) {
    std::string text;
    for (std::size_t column = 0; column < rule.size(); ++column) {
      const std::string padding(rule[column].size() - width_of(row[column]), ' ');
      text += (alignment[column] == 'l' ? row[column] + padding : padding + row[column]) + "  ";
    }
    return text.erase(text.find_last_not_of(' ') + 1);
  };
  std::string text = line(rows.front()) + "\n" + line(rule);
  for (const TextRow& row : rows.subspan(1)) {
    text.append("\n").append(line(row));
  }
  return text;
}

}  // namespace nardy
