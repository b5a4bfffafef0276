// Many requests whose trials are played side by side, here or by workers, and kept in a checkpoint.
#pragma once

#include <map>
#include <string>

#include "engine/contenders.hpp"
#include "engine/job_spec.hpp"
#include "rollout/shards.hpp"

namespace nardy {

/// A request of a job, with the engine that answers it.
struct JobRequest {
  const Engine* engine;
  Request request;
  std::uint64_t dice = 0;  ///< Requests that differ in this get different rolls.

  /// Throws whatever the engine would, while the caller still knows which request it was.
  void check() const;

  /// For a journal: all that decides its result, beside the job's options.
  [[nodiscard]] std::string name() const;
};

class RequestBatch {
 public:
  /// There is a job for each of the rules that its requests will have.
  RequestBatch(const JobSpec& spec, const std::vector<Job>& jobs);
  RequestBatch(const RequestBatch&) = delete;
  RequestBatch& operator=(const RequestBatch&) = delete;
  ~RequestBatch() = default;

  /// Searches for the request's contenders, if it is for moves and names none.
  void add(const JobRequest& asked, const Execution& execution);

  /// Gives the last request the sums that a journal has under its name, unless they are of other
  /// moves. From now on unsaved() reports it under that name.
  void restore(std::string name, std::span<const std::int64_t> sums);

  /// `[name, [trials, target, sums, contenders]]` for each with more trials than when last asked.
  Json unsaved();

  /// In hexadecimal. Only a request for moves has any.
  [[nodiscard]] Json contenders(std::size_t i) const;

  /// The trials played and the trials in all, which may not fit in 64 bits. A duel counts games.
  [[nodiscard]] std::pair<double, double> progress() const;

  /// The indices of the requests that have finished since the last call. It stops at the first
  /// unfinished one, to keep results in order, unless `past_gaps` has it skip those for good.
  std::vector<std::size_t> take_finished(bool past_gaps);

  /// So far.
  [[nodiscard]] Result result(std::size_t i) const;
  [[nodiscard]] Json duel() const;

  [[nodiscard]] const JobSpec& spec() const { return spec_; }
  [[nodiscard]] RolloutBatch& trials() { return trials_; }

  /// To share the work, take all the shards of a round, merge their sums in order, and go on.
  ShardCutter& begin_round() { return round_.emplace(trials_, spec_.stop_rule()); }
  ShardCutter& round() { return round_.value(); }

 private:
  struct Row {
    std::optional<Contenders> contenders;
    std::string name;
  };

  [[nodiscard]] bool is_finished(std::size_t i) const;

  JobSpec spec_;
  RolloutBatch trials_;
  std::vector<Row> rows_;
  std::map<std::string, std::int64_t> saved_trials_;
  std::size_t taken_ = 0;
  std::optional<ShardCutter> round_;
};

}  // namespace nardy
