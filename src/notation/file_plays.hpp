// Plays as other programs' files give them: in other numbers, or as the board that they leave.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "notation/position_id.hpp"

namespace nardy {

/// How a file numbers one player's points.
struct FileNumbering {
  bool rising = false;
  bool shifted = false;    ///< Counted along the other player's track, half a board away.
  bool from_zero = false;  ///< The points are 0 to 23, and 24 is off.

  /// The one in which a player's first play is legal, or else moves its checkers on.
  static FileNumbering of_play(std::string_view play, const Position& position, Dice dice);

  /// The same play in the mover's own falling numbers.
  [[nodiscard]] std::string to_own(std::string_view play, Variant variant) const;
};

/// A legal play that leaves this board, as the next player sees it, or else any steps that do.
std::optional<std::string> play_to(const Sides& after, const Position& before, Dice dice);

/// The fields of `Illegal play (...)`, in which a .mat file gives a board in Snowie's text form.
std::optional<std::string> snowie_board(std::string_view play);

/// Whether those fields show this board, with its side on roll as the positive one.
bool snowie_shows(std::string_view fields, const Board& board);

/// Steps that lead to the board in those fields, if any do. Throws ParseError.
std::optional<std::string> play_to_snowie(std::string_view fields, const Position& before);

}  // namespace nardy
