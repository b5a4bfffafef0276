// The plainest form of a .mat file: one step for each die, and points as numbers.
#pragma once

#include <string>
#include <string_view>

#include "play/match.hpp"

namespace nardy {

std::string mat_text(const Match& match);

/// A name that cannot be mistaken for a score, a rating or a comment on a score line.
std::string column_name(std::string_view name, int seat);

/// Text without control codes, short enough for the line buffers of other programs.
std::string one_line(std::string_view text, std::size_t most = 200);

/// Whether a tag is written from the match itself, and so is none of its notes.
bool is_own_tag(std::string_view name);

}  // namespace nardy
