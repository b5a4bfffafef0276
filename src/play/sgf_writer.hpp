// A match as GNU Backgammon saves one: a Smart Game Format tree for each game.
#pragma once

#include <string>
#include <string_view>

#include "play/match.hpp"

namespace nardy {

/// `date` is the match's EventDate in SGF's spelling, YYYY-MM-DD. Throws InvalidArgument for a
/// match that the format cannot hold.
std::string sgf_text(const Match& match, std::string_view date);

}  // namespace nardy
