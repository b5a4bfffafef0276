// Where a match stands, without its history, as a text of constant length.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "play/match.hpp"

namespace nardy {

/// A match that holds only its last game, which begins where the token was made.
struct Resumed {
  Match match;
  std::vector<Hop> last_steps;  ///< Of the last play, in white's numbers.
};

/// It holds no seed and is safe in a URL. More than four `last_steps` are left out.
std::string state_token(const Match& match, std::span<const Hop> last_steps);

/// Throws ParseError unless state_token() could have given it.
Resumed resume(std::string_view token, DiceSource dice);

/// With its check digits, which catch damage. They are no signature: anyone can compute them.
std::string sealed(std::string_view body);

}  // namespace nardy
