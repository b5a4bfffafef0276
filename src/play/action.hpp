// The entries of a game's history.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rules/action_kind.hpp"
#include "rules/legality.hpp"
#include "rules/position.hpp"
#include "rules/stakes.hpp"

namespace nardy {

struct Action {
  ActionKind kind = ActionKind::kTurn;
  int player = 0;   ///< Who acted.
  int on_roll = 0;  ///< The same, but for an answer to the cube: then who first doubled.

  /// As `on_roll` saw them before its play or its double.
  Position position;
  Stakes stakes;

  int value = 0;  ///< Of the cube that is offered, taken or dropped.

  // The rest is of a turn.
  Dice dice{};
  Play play = Play::none();         ///< If it is legal.
  Reason illegal = Reason::kLegal;  ///< The rule that it broke, if it was let stand.
  std::string notation{};           ///< In the mover's own numbers.

  /// With the opponent on roll. None for a play in a record that leaves no valid board.
  std::optional<Board> after{};

  [[nodiscard]] bool is_turn() const { return kind == ActionKind::kTurn; }
  [[nodiscard]] bool is_legal() const { return illegal == Reason::kLegal; }
  [[nodiscard]] const char* name() const { return kActionNames[static_cast<int>(kind)]; }

  /// One for each die of a legal play, and those that were written of another.
  [[nodiscard]] std::vector<Hop> steps() const;
};

/// Gives a turn its legal play.
void set_play(Action& turn, Play play);

/// Gives a turn a play that breaks a rule, with the checkers moved as it is written.
void set_illegal_play(Action& turn, std::span<const Hop> hops, Reason reason);

}  // namespace nardy
