// How the trials of a rollout are played.
#pragma once

#include <cstdint>
#include <optional>

#include "rules/opening.hpp"
#include "search/analysis.hpp"

namespace nardy {

/// How the luck of each roll is measured, so as to take it out of the result.
enum class Luck : std::uint8_t {
  kKept,
  kEstimated,  ///< By the luck network and a few rolls. For a depth-0 player that judges itself.
  kPlayedOut,  ///< By the best play of each of the 21 rolls.
  kSearched,   ///< By a look at the replies to each of those plays as well.
};

struct Job {
  Rules rules;
  Player player;
  std::optional<Player> opponent;  ///< In a duel. Otherwise `player` takes both sides.
  std::optional<Model> judge;      ///< Of luck and of cut-off trials, where not the player's own.
  std::optional<Player> luck_judge{};  ///< Of luck alone, where that is not the same judge.
  Breadth breadth = Breadth::kNarrow;  ///< Of a player at depth 0.
  Luck luck = Luck::kKept;
  std::optional<OpeningRule> opening;  ///< If the first turn is that of a game.
  int truncate = 0;  ///< The turns after which a trial is evaluated instead. 0 for never.
  std::uint64_t seed = 0;

  [[nodiscard]] Behaviour behaviour() const { return player.model.behaviour; }

  /// Whether the roll of this turn cannot be a double.
  [[nodiscard]] bool bars_doubles(int turn) const {
    return turn == 0 && opening == OpeningRule::kBothDice;
  }

  /// Whether a trial may end as soon as the tables know its value, which is under best play.
  [[nodiscard]] bool trusts_tables() const { return player.model.has_tables && !opponent; }
};

}  // namespace nardy
