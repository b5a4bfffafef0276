// A player that decides by its own means, such as a user's function or another program.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "rules/action_kind.hpp"
#include "rules/board.hpp"
#include "rules/dice.hpp"
#include "rules/position.hpp"
#include "rules/stakes.hpp"

namespace nardy {

/// As the side on roll sees it. The questions of one call either all have stakes, or none has.
struct Question {
  Board board;
  std::optional<Stakes> stakes{};
  Dice dice{};
};

/// Any thread may ask. It gives only answers that the rules allow, or else throws.
class Outsider {
 public:
  Outsider() = default;
  Outsider(const Outsider&) = delete;
  Outsider& operator=(const Outsider&) = delete;
  virtual ~Outsider() = default;

  /// How many games should advance together.
  [[nodiscard]] virtual std::size_t games_at_once() const = 0;

  /// The board after each play, with the opponent on roll.
  [[nodiscard]] virtual std::vector<Board> plays(std::span<const Question> questions) const = 0;

  /// kDouble or kTurn for each; or if the side on roll has `doubled`, the answer to that.
  [[nodiscard]] virtual std::vector<ActionKind> cube_actions(std::span<const Question> questions,
                                                             bool doubled) const = 0;
};

}  // namespace nardy
