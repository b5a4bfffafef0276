// A review as plain text, for a terminal or a file of positions.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "review/review.hpp"

namespace nardy::review {

inline constexpr int kMistakesShown = 5;

/// The score, the terms, each player's totals, and so many of their worst mistakes.
std::string summary_text(const Review& review, std::size_t mistakes);

/// Such as "Ann 7-5 Bob".
std::string score_line(const Review& review, std::string_view dash);

/// Short, never empty, and with no code that acts on a terminal.
std::string shown_name(const Review& review, int seat);

/// By the players' shown names.
using PlayerTotals = std::vector<std::pair<std::string, Totals>>;

void add_totals(PlayerTotals& players, const Review& review);
std::string totals_text(const PlayerTotals& players);

/// `[loss, cells]` for each wrong play, or else each wrong cube decision. The cells are its
/// position, stakes and label, a play's dice and move, and the job. Users' text is only in the
/// middle of the label, so no cell is a formula.
Json mistake_rows(const Review& review, std::string_view file, bool cubes);

}  // namespace nardy::review
