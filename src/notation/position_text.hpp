// Positions as text: `long block=home 24:13 18 13 vs 24:15`, a named start, or an ID.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules/position.hpp"
#include "rules/stakes.hpp"
#include "support/json.hpp"

namespace nardy {

/// The game, and each option that differs from its default.
std::string rules_text(const Rules& rules);

/// Writes `off` only where it could not be left out: see refuse_miscount().
std::string position_text(const Position& position);

/// Reads any form. `fixed` holds those fields of the rules that the caller has fixed, and the text
/// may add others. Checkers that it does not list are borne off, as stored files rely on.
Position parse_position(std::string_view text, const Json& fixed = {});

/// The same checkers on the board, with some fields of the rules replaced.
Position with_rules(const Position& position, const Json& fields);

/// A position with all else that its form held. Only an ID has more than the position.
struct GivenPosition {
  Position position;
  std::optional<Dice> dice{};
  std::optional<Stakes> stakes{};
  bool doubled = false;
  std::optional<int> seat{};  ///< Of the side on roll. The bottom player of an ID is white, 0.
};

/// As parse_position(), for what a person gives to a command. It refuses a miscount, and a bare
/// Position ID that looks like long nardy.
GivenPosition read_position(std::string_view text, const Json& fixed = {});

/// Where no checker is ever hit, none leaves the home once its side has borne off. So a side that
/// lacks checkers while others are not home has been miscounted, unless the text says that they
/// are off. Throws InvalidPosition.
void refuse_miscount(const Position& position, std::array<bool, 2> says_off = {});

}  // namespace nardy
