// Text for a terminal.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nardy {

/// Users' text with each code that would act rather than show spelled out, as \x1b or \u202e.
std::string printable(std::string_view text);

using TextRow = std::vector<std::string>;

/// The first row is the head. `alignment` has an 'l' or an 'r' for each column.
std::string table_text(std::span<const TextRow> rows, std::string_view alignment);

}  // namespace nardy
