// The small network that ranks all plays of a roll, so that the large one need judge only a few.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "eval/board_key.hpp"
#include "eval/network/line_memory.hpp"
#include "eval/network/network.hpp"
#include "eval/query.hpp"

namespace nardy {

constexpr std::int64_t score_of(ScoredPlay play) { return play >> 32; }

/// It sees only the checkers, from the mover's side, so that a step is exactly two rows. The turn
/// must not be a lost one. One thread's own.
class Pruner {
 public:
  Pruner(Variant variant, const PruningNetwork& network);

  /// A score for each play, in the order of the list. Valid until the next call.
  std::span<const ScoredPlay> score(Query query, const PlayList& plays);

  /// Appends the plays that score best.
  void shortlist(Query query, const PlayList& plays, PruneLimits limits, std::vector<Play>& kept);

 private:
  void look_at(Query query);

  const Kernels* tier_ = &kernels();
  const PruningNetwork* network_;
  bool hits_;
  std::array<LineMemory, kLines> memories_;
  std::array<std::uint8_t, kMostInputs> inputs_{};
  BoardKey key_;  ///< Of the board that `sums_` are for.
  alignas(64) std::array<std::int16_t, kPruningWidth> sums_;
  PointSet targets_ = 0;
  std::optional<Fan> first_fan_;  ///< Of the plays in hand, which tells their roll.
  BestTwo best_two_{};
  std::array<ScoredPlay, kMaxPlays> scored_;
  std::array<ScoredPlay, kMaxPlays> survivors_;
  std::array<ScoredPlay, kMaxPlays> best_;
};

}  // namespace nardy
