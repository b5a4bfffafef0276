// A duel: a comparison of two starts, which differ in the player who is on roll.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rollout/stopping.hpp"
#include "rollout/trial.hpp"
#include "rules/action_kind.hpp"

namespace nardy {

class Ranker;
class Search;

/// For the first player. Where the stakes are those of a match, a game is a whole match, which is
/// worth 1 to its winner and -1 to its loser.
struct DuelResult {
  std::int64_t games;
  Mean points;
  double win;
};

DuelResult duel_result(const Comparison& comparison);

/// Wald's bound, log(0.95 / 0.05), for a chance of 5% to accept either lead when the other is true.
inline constexpr double kDecisiveEvidence = 2.9444389791664403;

/// The log-likelihood ratio of the high lead to the low one, taking the pairs' mean to be normal.
double evidence(const Comparison& comparison, Sprt sprt);

/// "low" or "high", if the pairs so far decide the test.
std::optional<const char*> accepted(const Comparison& comparison, Sprt sprt);

/// Books the luck of the roll that `came`, by a search of the best play of each roll.
void remove_searched_luck(const Job& job, Search& judge, Trial& trial, Dice came);

/// What one side does with the cube in each trial: kDouble or kTurn, or if the side on roll has
/// `doubled`, its answer. `ranker` is null unless the player has a model.
std::vector<ActionKind> cube_actions(const Player& player, Ranker* ranker,
                                     std::span<Trial* const> trials, bool doubled);

}  // namespace nardy
