// Either game, chosen at run time.
#pragma once

#include "rules/board.hpp"
#include "rules/dice.hpp"
#include "rules/play.hpp"
#include "rules/rules.hpp"

namespace nardy {

/// For code whose time goes elsewhere, such as into a network: it is compiled once, and not once
/// for each Game. The functions are those of game.hpp.
class AnyGame {
 public:
  explicit AnyGame(const Rules& rules) : rules_(rules) {}

  [[nodiscard]] const Rules& rules() const { return rules_; }

  void generate(const Board& board, Dice dice, PlayList& plays) const;
  [[nodiscard]] Board after(const Board& board, Play play) const;
  [[nodiscard]] int outcome(const Board& board) const;
  [[nodiscard]] bool in_contact(const Board& board) const;

 private:
  Rules rules_;
};

}  // namespace nardy
