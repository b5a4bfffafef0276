// The IDs that hold a backgammon position with its dice and stakes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rules/position.hpp"
#include "rules/stakes.hpp"

namespace nardy {

/// Everything that a decision depends on, as the side on roll sees it.
struct Situation {
  Position position;
  std::optional<Dice> dice{};
  Stakes stakes{};       ///< While a double waits for its answer, the cube is as it was.
  bool doubled = false;  ///< The side on roll has doubled.
  int player = 1;        ///< The side on roll as IDs number it: 1 at the bottom, 0 at the top.
};

/// Throws InvalidArgument for a double that cannot have been made.
void check_situation(const Situation& situation);

enum class IdCheck : std::uint8_t { kWhole, kBoardAndStakes };

/// The XGID, GNU ID, OGID or FIBS line in a text, if it has one. Throws ParseError.
std::optional<Situation> find_id(std::string_view text, IdCheck check = IdCheck::kWhole);

/// These throw InvalidArgument for what the form cannot hold, such as long nardy.
std::string xgid_text(const Situation& situation);
std::string gnubg_id_text(const Situation& situation);

/// A board line of the FIBS server, whose double is not checked: it may be a beaver.
/// With `counts_off`, the line's borne-off checkers say how many a side has.
Situation read_fibs_line(std::string_view line, bool counts_off = false);

/// Checked stakes from another program's, which leaves flags set where they do not apply, and
/// writes a large cube limit where there is none.
Stakes stated_stakes(Stakes stated);

}  // namespace nardy
