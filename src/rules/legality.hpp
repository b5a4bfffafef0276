// Judges a play as it was written, and says which rule an illegal one breaks.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "rules/position.hpp"
#include "support/error.hpp"

namespace nardy {

/// One checker's way from a point to another, over one die or several.
struct Hop {
  Point from;
  Point to;
  bool marked = false;  ///< Written with a hit mark.
};

/// The same hops in other numbers.
std::vector<Hop> renumbered(std::span<const Hop> hops, Numbering numbering);

/// Its number, or "bar" or "off".
std::string_view point_name(Point point);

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
  std::optional<IllegalMove> error{};  ///< Unless it is legal. Its code names the reason.
  Play play = Play::none();            ///< The generator's play with the same result, if legal.
  /// Another legal play that the hops fit just as well: both routes of a checker hit.
  std::optional<Play> rival{};

  static Verdict illegal(Reason reason, std::string_view pattern, Details details = {});

  /// Throws the error, if there is one.
  [[nodiscard]] Play legal_play() const;
};

/// The hops may come in any order. One that spans several dice hits on the way only where it has
/// to, or where its mark cannot mean the point it ends on.
///
/// They are in the mover's numbers, and the error names its points in those of `shown`.
/// Throws InvalidArgument for a point outside kOff to kBar.
Verdict judge(const Rules& rules, const Board& board, Dice dice, std::span<const Hop> hops,
              Numbering shown = {});

}  // namespace nardy
