// Judges a play as it was written, and says which rule an illegal one breaks.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "rules/board.hpp"
#include "rules/dice.hpp"
#include "rules/play.hpp"
#include "rules/rules.hpp"

namespace nardy {

/// One checker's way from a point to another, over one die or several.
struct Hop {
  Point from;
  Point to;
  bool marked = false;  ///< Written with a hit mark.
};

enum class Reason : std::uint8_t {
  kLegal,
  kNoChecker,
  kWrongDistance,
  kClosedPoint,
  kBarFirst,
  kHeadRule,
  kSixBlock,
  kNotAllHome,
  kHigherChecker,
  kDiceUnused,
  kLargerDie,
  kGameOver,
};

/// The public spelling, such as "six_block".
const char* name_of(Reason reason);

struct Verdict {
  Reason reason = Reason::kLegal;
  std::string message{};     ///< Why the play is illegal, in plain words.
  Play play = Play::none();  ///< The generator's play with the same result, if legal.
  /// Another legal play that the hops fit just as well: both routes of a checker hit.
  std::optional<Play> rival{};
};

/// The hops may come in any order. One that spans several dice hits on the way only where it has
/// to, or where its mark cannot mean the point it ends on.
///
/// Throws InvalidArgument for a point outside kOff to kBar.
Verdict judge(const Rules& rules, const Board& board, Dice dice, std::span<const Hop> hops);

}  // namespace nardy
