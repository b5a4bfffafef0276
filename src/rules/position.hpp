// A board with its rules, for code that handles one position at a time and is no template.
#pragma once

#include <optional>
#include <vector>

#include "rules/board.hpp"
#include "rules/dice.hpp"
#include "rules/play.hpp"
#include "rules/rules.hpp"

namespace nardy {

/// The other side's name for a point. The bar and borne-off checkers keep their numbers.
Point facing(Variant variant, Point point);

/// Whether a blot can be sent to the bar.
bool has_hits(Variant variant);

/// 2 where a mars is the most that can be won, and 3 where there are backgammons.
int largest_win(Variant variant);

struct Position {
  Rules rules;
  Board board;

  bool operator==(const Position&) const = default;

  /// In the generator's order. A lost turn is Play::none(), and a finished game has no plays.
  [[nodiscard]] std::vector<Play> legal_plays(Dice dice) const;

  /// After a legal play, with the opponent on roll.
  [[nodiscard]] Position after(Play play) const;

  /// Where a legal play hits, in the mover's numbers.
  [[nodiscard]] PointSet hits(Play play) const;

  /// The points that the side on roll has won or lost, or 0 while the game runs.
  [[nodiscard]] int outcome() const;

  [[nodiscard]] Position swapped() const { return {.rules = rules, .board = board.swapped()}; }
};

/// The legal play that leaves this board, if there is one.
inline std::optional<Play> play_leading_to(const Position& position, Dice dice,
                                           const Board& result) {
  for (const Play play : position.legal_plays(dice)) {
    if (position.after(play).board == result) {
      return play;
    }
  }
  return std::nullopt;
}

/// The numbers in which a side's points are shown: its own, or else the other side's.
class Numbering {
 public:
  Numbering() = default;
  static Numbering of_opponent(Variant variant) { return Numbering(variant); }

  [[nodiscard]] bool is_own() const { return is_own_; }

  /// From the side's own number to the one that is shown, or back.
  Point operator()(Point point) const { return is_own_ ? point : facing(variant_, point); }

 private:
  explicit Numbering(Variant variant) : variant_(variant), is_own_(false) {}

  Variant variant_ = Variant::kLongNardy;
  bool is_own_ = true;
};

}  // namespace nardy
