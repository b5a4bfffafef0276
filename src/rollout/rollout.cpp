#include "rollout/rollout.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "support/error.hpp"

namespace nardy {
namespace {

void check(const Job& job, std::span<const Comparison> comparisons, std::span<const Round> rounds) {
  check_depth(job.player.depth);
  check_depth(job.opponent ? job.opponent->depth : 0);
  if ((job.luck != Luck::kKept || job.truncate > 0) && !job.player.model && !job.judge) {
    throw InvalidArgument("needs_evaluator", "variance reduction and truncation need an evaluator");
  }
  for (std::size_t i = 0; i < comparisons.size(); ++i) {
    if (comparisons[i].stakes().has_cube && !job.player.model && !job.opponent) {
      throw InvalidArgument("random_policy_cube",
                            "the random policy cannot judge a cube: leave the stakes out");
    }
    const auto& [first, count, starts] = rounds[i];
    if (first < 0 || count < 0 || count > kMostTrials - first) {
      throw InvalidArgument("too_many_trials",
                            "a rollout has at most " + std::to_string(kMostTrials) + " trials");
    }
    if (std::ranges::adjacent_find(starts, std::greater_equal()) != starts.end() ||
        (!starts.empty() && starts.back() >= comparisons[i].starts().size())) {
      throw InvalidArgument("bad_round",
                            "the starts of a round must be those of its comparison, in order");
    }
  }
}

/// The trials of all rounds laid end to end, and cut into tasks.
class Schedule {
 public:
  Schedule(std::span<const Round> rounds, std::size_t games_a_task) : rounds_(rounds) {
    std::size_t most_starts = 1;
    for (const Round& round : rounds) {
      ends_.push_back(total() + static_cast<std::size_t>(round.count));
      most_starts = std::max(most_starts, round.starts.size());
    }
    size_ = std::max<std::size_t>(games_a_task / most_starts, 1);
  }

  [[nodiscard]] std::size_t tasks() const { return (total() + size_ - 1) / size_; }

  /// Calls `visit(comparison, starts, trial)` for each trial of a task, and returns their number.
  template <typename Visit>
  std::size_t for_each(std::size_t task, const Visit& visit) const {
    const std::size_t first = task * size_;
    const std::size_t last = std::min(first + size_, total());
    auto comparison =
        static_cast<std::size_t>(std::ranges::upper_bound(ends_, first) - ends_.begin());
    for (std::size_t place = first; place < last; ++place) {
      while (ends_[comparison] <= place) {
        ++comparison;
      }
      const Round& round = rounds_[comparison];
      visit(comparison, round.starts, round.first + round.count - (ends_[comparison] - place));
    }
    return last - first;
  }

 private:
  [[nodiscard]] std::size_t total() const { return ends_.empty() ? 0 : ends_.back(); }

  std::span<const Round> rounds_;
  std::vector<std::size_t> ends_;
  std::size_t size_ = 1;
};

/// Adds the scores of tasks in the order of the tasks, so that the totals never have a gap.
class Ledger {
 public:
  Ledger(const Schedule& schedule, std::span<Comparison> comparisons, int threads)
      : schedule_(&schedule),
        comparisons_(comparisons),
        most_waiting_(kWaitingAThread * static_cast<std::size_t>(std::max(threads, 1))) {}

  void deliver(std::size_t task, std::vector<Score> scores) {
    const std::scoped_lock lock(mutex_);
    waiting_scores_ += scores.size();
    waiting_.emplace(task, std::move(scores));
    add_in_order();
  }

  /// Whether so much waits for a slow task that to play on would only fill memory.
  [[nodiscard]] bool is_full() const { return waiting_scores_ > most_waiting_; }

  /// The totals stand still while they are held, and the other threads play on.
  void hold(bool held) {
    const std::scoped_lock lock(mutex_);
    held_ = held;
    add_in_order();
  }

 private:
  static constexpr std::size_t kWaitingAThread = 8192;

  void add_in_order() {
    while (!held_ && !waiting_.empty() && waiting_.begin()->first == next_) {
      const auto task = waiting_.extract(waiting_.begin());
      const Score* scores = task.mapped().data();
      schedule_->for_each(next_++, [&](std::size_t i, const auto& starts, std::uint64_t /*trial*/) {
        comparisons_[i].totals().add(starts, scores);
        scores += starts.size();
      });
      waiting_scores_ -= task.mapped().size();
    }
  }

  const Schedule* schedule_;
  std::span<Comparison> comparisons_;
  std::size_t most_waiting_;
  std::mutex mutex_;
  std::map<std::size_t, std::vector<Score>> waiting_;
  std::atomic<std::size_t> waiting_scores_ = 0;
  std::size_t next_ = 0;
  bool held_ = false;
};

/// Enough to fill an evaluator's batches, unless that would leave threads without work.
std::size_t games_a_task(const Job& job, std::span<const Round> rounds, int threads) {
  constexpr std::size_t kRandomGames = 128;
  constexpr std::size_t kFewestAbreast = 8;
  const std::size_t abreast = TrialRunner::abreast(job);
  if (!job.player.model && !job.opponent && !job.judge) {
    return kRandomGames;
  }
  if (abreast != kLines) {
    return abreast;
  }
  std::size_t games = 0;
  for (const Round& round : rounds) {
    games += static_cast<std::size_t>(round.count) * round.starts.size();
  }
  // Equal tasks, and as many for each thread.
  const auto workers = static_cast<std::size_t>(std::max(threads, 1));
  const std::size_t tasks = workers * (1 + (games / (workers * abreast)));
  return std::clamp(1 + (games / tasks), kFewestAbreast, abreast);
}

}  // namespace

void play_rounds(const Job& job, std::span<Comparison> comparisons, std::span<const Round> rounds,
                 const Execution& execution, Runners* kept) {
  Runners own;
  Runners& runners = kept != nullptr ? *kept : own;
  check(job, comparisons, rounds);
  const Schedule schedule(rounds, games_a_task(job, rounds, execution.threads));
  Ledger ledger(schedule, comparisons, execution.threads);
  Execution holding = execution;
  if (execution.heartbeat) {
    holding.heartbeat = [&](std::size_t done) {
      ledger.hold(true);
      execution.heartbeat(done);
      ledger.hold(false);
    };
  }
  parallel(schedule.tasks(), holding, [&](Worker& worker) {
    auto runner = runners.take();
    if (!runner) {
      runner = std::make_unique<TrialRunner>(job);
    }
    std::vector<Trial> trials;
    const auto line_up = [&](std::size_t i, const auto& starts, std::uint64_t trial) {
      for (const std::size_t start : starts) {
        trials.emplace_back(comparisons[i], comparisons[i].starts()[start], trial, runner->cube());
      }
    };
    for (std::size_t task = 0; worker.next(task);) {
      trials.clear();
      const std::size_t count = schedule.for_each(task, line_up);
      runner->play(trials);
      std::vector<Score> scores(trials.size());
      std::ranges::transform(trials, scores.begin(), &Trial::score);
      ledger.deliver(task, std::move(scores));
      worker.advance(count);
      while (ledger.is_full()) {
        std::this_thread::sleep_for(std::chrono::microseconds(200));
        worker.advance();
      }
    }
    runners.give(std::move(runner));
  });
}

void roll_out(const Job& job, std::span<Comparison> comparisons, const StopRule& rule,
              const Execution& execution, Runners* kept) {
  std::size_t played = 0;
  Execution each_round = execution;
  if (execution.heartbeat) {
    each_round.heartbeat = [&](std::size_t done) { execution.heartbeat(played + done); };
  }
  Runners own;
  std::vector<Round> rounds(comparisons.size());
  while (true) {
    std::size_t pending = 0;
    for (std::size_t i = 0; i < comparisons.size(); ++i) {
      rounds[i] = next_round(comparisons[i], rule);
      pending += static_cast<std::size_t>(rounds[i].count);
    }
    if (pending == 0) {
      return;
    }
    play_rounds(job, comparisons, rounds, each_round, kept != nullptr ? kept : &own);
    played += pending;
  }
}

}  // namespace nardy
