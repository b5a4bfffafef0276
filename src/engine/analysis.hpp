// A request that the engine has begun.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/request.hpp"
#include "engine/results.hpp"
#include "support/parallel.hpp"

namespace nardy {

struct RolloutPlan;

struct Progress {
  std::int64_t done = 0;
  std::int64_t total = 0;
};

/// Trials that may be played in any order and on any machine, for some of a rollout's starts.
struct Shard {
  std::int64_t first = 0;
  std::int64_t count = 0;
  std::vector<std::size_t> starts;
};

/// A search is finished from the first. A rollout goes on a round at a time, and its result does
/// not depend on how its trials were cut up. A heartbeat may ask for progress() and result(), and
/// after it has thrown the trials so far still stand.
class Analysis {
 public:
  explicit Analysis(Result searched);
  explicit Analysis(std::unique_ptr<RolloutPlan> plan);
  Analysis(Analysis&& other) noexcept;
  Analysis& operator=(Analysis&& other) noexcept;
  ~Analysis();

  [[nodiscard]] bool finished() const { return next_trials().count == 0; }

  /// Plays a quarter as many trials again, which is enough for a new partial result.
  void advance(const Execution& execution);
  void finish(const Execution& execution);

  /// In trials.
  [[nodiscard]] Progress progress() const;

  /// So far.
  [[nodiscard]] Result result() const&;
  [[nodiscard]] Result result() &&;

  /// To share the work, cut next_trials() into shards. Each worker starts the same request and
  /// gives back the sums of play(). Add all of those, and then ask for the next trials.
  [[nodiscard]] Shard next_trials() const;
  [[nodiscard]] std::vector<std::int64_t> play(const Shard& shard,
                                               const Execution& execution) const;
  void add(std::span<const std::int64_t> sums);

  /// None for a search.
  [[nodiscard]] const RolloutPlan* plan() const { return plan_.get(); }

 private:
  void play_up_to(std::int64_t trials, const Execution& execution);

  Result searched_;
  std::unique_ptr<RolloutPlan> plan_;
};

}  // namespace nardy
