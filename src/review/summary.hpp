// A review as plain text for a terminal.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "review/review.hpp"

namespace nardy::review {

inline constexpr int kMistakesShown = 5;

/// The score, the terms, each player's totals, and so many of their worst mistakes.
std::string summary_text(const Review& review, std::size_t mistakes);

/// A table with a row for each name, which shown_name() has made.
std::string totals_text(std::span<const std::pair<std::string, Totals>> players);

/// Short, never empty, and with no code that acts on a terminal.
std::string shown_name(std::string_view name, int seat);

}  // namespace nardy::review
