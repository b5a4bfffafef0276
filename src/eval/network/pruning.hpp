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

/// It sees only the checkers, from the mover's side, so that a step is exactly two rows. The turn
/// must not be a lost one. One thread's own.
class Pruner {
 public:
  Pruner(Variant variant, const PruningNetwork& network);

  /// A score for each play, in the order of the list. Valid until the next call.
  std::span<const std::int32_t> score(Query query, const PlayList& plays);

  /// Appends the plays that score best.
  void shortlist(Query query, const PlayList& plays, PruneLimits limits, std::vector<Play>& kept);

 private:
  void look_at(Query query);

  template <bool kHits>
  void score_fans(const Board& board, const PlayList& plays);

  const Kernels* tier_ = &kernels();
  const PruningNetwork* network_;
  bool hits_;
  std::array<LineMemory, kLines> memories_;
  std::array<std::uint8_t, kMostInputs> inputs_{};
  BoardKey key_;  ///< Of the board that `sums_` are for.
  const std::int16_t* sums_ = nullptr;
  std::optional<Fan> scored_;  ///< The first of the plays in hand, which tells their roll.
  std::array<Play, kMaxPlays> plays_;
  std::array<std::int32_t, kMaxPlays> scores_;
  std::array<std::int64_t, kMaxPlays> survivors_;
  std::array<std::int64_t, kMaxPlays> best_;
};

}  // namespace nardy
