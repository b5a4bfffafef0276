// Ranges of a batch's trials that a worker can play alone, in a form that can be sent to it.
#pragma once

#include <string>
#include <string_view>

#include "rollout/batch.hpp"

namespace nardy {

/// The trials that a batch needs before its next decision, laid end to end and cut as they are
/// taken. The batch must outlive it.
class ShardCutter {
 public:
  struct Cut {
    std::size_t comparison;  ///< The first, for RolloutBatch::merge().
    double games;
    std::string shard;
  };

  ShardCutter(const RolloutBatch& batch, const StopRule& rule);

  /// So many games may not fit in 64 bits. It is 0 only once every trial has been taken.
  [[nodiscard]] double games_left() const;

  /// The next trials, of about so many games.
  Cut take(double games);

 private:
  void skip_finished();

  const RolloutBatch* batch_;
  std::vector<Round> left_;
  std::size_t next_ = 0;
  double games_left_ = 0;
};

/// The sums of a shard. `jobs` are those of the batch that it was cut from.
std::vector<std::int64_t> play_shard(const std::vector<Job>& jobs, std::string_view shard,
                                     const Execution& execution);

/// A board array in hexadecimal, as shards and checkpoints hold it.
std::string board_hex(const Board& board);

/// Throws InvalidArgument or InvalidPosition.
Board board_from_hex(std::string_view hex, const Rules& rules);

}  // namespace nardy
