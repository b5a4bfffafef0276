#include "rollout/rollout.hpp"

#include <algorithm>
#include <mutex>

#include "rollout/referee.hpp"
#include "rules/error.hpp"

namespace nardy {
namespace {

void check(const Job& job, std::span<const Contest> contests, std::span<const Round> rounds) {
  check_depth(job.player.depth);
  check_depth(job.opponent ? job.opponent->depth : 0);
  if ((job.remove_luck || job.truncate > 0) && !job.player.model && !job.judge) {
    throw InvalidArgument("variance reduction and truncation need an evaluator");
  }
  for (std::size_t i = 0; i < contests.size(); ++i) {
    if (contests[i].stakes.has_cube && (!job.player.model || job.opponent)) {
      throw InvalidArgument("the random policy cannot judge a cube: leave the stakes out");
    }
    const auto& [first, count, starts] = rounds[i];
    if (first < 0 || count < 0 || count > kMostTrials - first) {
      throw InvalidArgument("a rollout has at most " + std::to_string(kMostTrials) + " trials");
    }
    if (std::ranges::adjacent_find(starts, std::greater_equal()) != starts.end() ||
        (!starts.empty() && starts.back() >= contests[i].starts.size())) {
      throw InvalidArgument("the starts of a round must be those of its contest, in order");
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

  /// Calls `visit(contest, trial)` for each trial of a task, and returns how many there are.
  template <typename Visit>
  std::size_t for_each(std::size_t task, const Visit& visit) const {
    const std::size_t first = task * size_;
    const std::size_t last = std::min(first + size_, total());
    auto contest = static_cast<std::size_t>(std::ranges::upper_bound(ends_, first) - ends_.begin());
    for (std::size_t place = first; place < last; ++place) {
      while (ends_[contest] <= place) {
        ++contest;
      }
      const Round& round = rounds_[contest];
      visit(contest, round.first + round.count - (ends_[contest] - place));
    }
    return last - first;
  }

 private:
  [[nodiscard]] std::size_t total() const { return ends_.empty() ? 0 : ends_.back(); }

  std::span<const Round> rounds_;
  std::vector<std::size_t> ends_;
  std::size_t size_ = 1;
};

/// Enough for a task to take a millisecond, and for a dear evaluator to get full batches.
template <Game G>
std::size_t games_a_task(const Job& job) {
  if (job.remove_luck || job.opponent || job.player.depth > 0) {
    return Referee<G>::turns_at_once(job);
  }
  return std::max<std::size_t>(Referee<G>::turns_at_once(job), job.player.model ? 8 : 128);
}

}  // namespace

void play_rounds(const Job& job, std::span<Contest> contests, std::span<const Round> rounds,
                 const Execution& execution) {
  check(job, contests, rounds);
  with_game(job.rules, [&]<Game G>(const G& game) {
    const Schedule schedule(rounds, games_a_task<G>(job));
    std::mutex adding;
    parallel(schedule.tasks(), execution, [&](Worker& worker) {
      Referee<G> referee(game, job);
      std::vector<Trial> trials;
      std::vector<Score> scores;
      for (std::size_t task = 0; worker.next(task);) {
        trials.clear();
        const std::size_t count = schedule.for_each(task, [&](std::size_t i, std::uint64_t trial) {
          for (const std::size_t start : rounds[i].starts) {
            trials.emplace_back(contests[i], contests[i].starts[start], trial, referee.cube());
          }
        });
        referee.play(trials, worker);
        scores.resize(trials.size());
        std::ranges::transform(trials, scores.begin(), &Trial::score);
        {
          const std::scoped_lock lock(adding);
          const Score* next = scores.data();
          schedule.for_each(task, [&](std::size_t i, std::uint64_t /*trial*/) {
            contests[i].totals.add(rounds[i].starts, next);
            next += rounds[i].starts.size();
          });
        }
        worker.advance(count);
      }
    });
  });
}

void roll_out(const Job& job, std::span<Contest> contests, const StopRule& rule,
              const Execution& execution) {
  std::size_t played = 0;
  Execution each_round = execution;
  if (execution.heartbeat) {
    each_round.heartbeat = [&](std::size_t done) { execution.heartbeat(played + done); };
  }
  std::vector<Round> rounds(contests.size());
  while (true) {
    std::size_t pending = 0;
    for (std::size_t i = 0; i < contests.size(); ++i) {
      rounds[i] = next_round(contests[i].totals, rule);
      pending += static_cast<std::size_t>(rounds[i].count);
    }
    if (pending == 0) {
      return;
    }
    play_rounds(job, contests, rounds, each_round);
    played += pending;
  }
}

}  // namespace nardy
