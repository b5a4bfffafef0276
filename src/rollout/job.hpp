// What a rollout is asked to do.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rollout/totals.hpp"
#include "search/analysis.hpp"

namespace nardy {

/// Raised whenever the same job, with the same weights, would come to different sums.
inline constexpr int kBehaviour = 1;

/// How trials are played.
struct Job {
  Rules rules;
  Player player;
  std::optional<Player> opponent;  ///< In a duel. Otherwise `player` takes both sides.
  std::optional<Model> judge;      ///< Of luck and of cut-off trials, where not the player's own.
  Breadth breadth = Breadth::kNarrow;  ///< Of a player at depth 0.
  bool remove_luck = false;
  bool opening = false;  ///< The first roll is no double.
  int truncate = 0;      ///< The turns after which a trial is evaluated instead. 0 for never.
  std::uint64_t seed = 0;
};

/// Where a start stands with its first cube decision.
enum class FirstCube : std::uint8_t { kOpen, kHeld, kDoubled };

struct Candidate {
  Board board;
  bool opponent_on_roll = false;  ///< As after a play. The result is still for the other side.
  FirstCube cube = FirstCube::kOpen;
};

/// Starts that are compared on the same dice, and their sums so far. The stakes and all results
/// are those of the side whose choice it is.
struct Comparison {
  Comparison(const Stakes& played_for, std::vector<Candidate> choices)
      : stakes(played_for), starts(std::move(choices)), totals(starts.size()) {}

  Stakes stakes;
  std::vector<Candidate> starts;
  Totals totals;
};

}  // namespace nardy
