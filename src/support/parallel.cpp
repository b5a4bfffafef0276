#include "support/parallel.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "support/lazy.hpp"

#ifdef __linux__
#include <fcntl.h>
#include <sched.h>
#include <unistd.h>
#endif

namespace nardy {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds kPulse{50};

/// Unwinds a worker once another has failed.
struct Unwinding : std::exception {};

thread_local Worker* current_worker = nullptr;  // NOLINT(*-avoid-non-const-global-variables)

#ifdef __linux__
/// The first two numbers of a short file, or zeros. Not by a stream: the first one takes a lock
/// to set up its locale, and a child forked meanwhile would wait for ever.
std::pair<std::int64_t, std::int64_t> numbers_in(const char* path) {
  std::array<char, 64> text{};
  const int file = open(path, O_RDONLY | O_CLOEXEC);  // NOLINT(*-vararg)
  if (file < 0) {
    return {};
  }
  const bool is_read = read(file, text.data(), text.size() - 1) > 0;
  close(file);
  if (!is_read) {
    return {};
  }
  char* rest = nullptr;
  const std::int64_t first = std::strtoll(text.data(), &rest, 10);
  return {first, std::strtoll(rest, nullptr, 10)};
}

/// The cores that a cgroup's processor quota amounts to, or 0 if there is none.
int quota_cores() {
  auto [quota, period] = numbers_in("/sys/fs/cgroup/cpu.max");
  if (period == 0) {
    quota = numbers_in("/sys/fs/cgroup/cpu/cpu.cfs_quota_us").first;
    period = numbers_in("/sys/fs/cgroup/cpu/cpu.cfs_period_us").first;
  }
  return quota > 0 && period > 0 ? static_cast<int>((quota + period - 1) / period) : 0;
}

struct Quota {
  int cores = quota_cores();
};
#endif

}  // namespace

int usable_cores() {
  int cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    cores = CPU_COUNT(&allowed);
  }
  const int quota = lazy<Quota>().cores;
  cores = quota > 0 ? std::min(cores, quota) : cores;
#endif
  return std::max(cores, 1);
}

struct Worker::Shared {
  Shared(std::size_t count, const Execution& how) : tasks(count), execution(&how) {}

  /// Runs `work`, and keeps the first failure for the caller.
  template <typename Work>
  void guard(const Work& work) {
    try {
      work();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!stopping.exchange(true)) {
        failure = std::current_exception();
      }
    }
  }

  void beat_if_due() {
    if (execution->heartbeat && Clock::now() >= next_beat) {
      execution->heartbeat(done.load(std::memory_order_relaxed));
      next_beat = Clock::now() + kPulse;
    }
  }

  std::size_t tasks;
  const Execution* execution;
  std::atomic<std::size_t> taken = 0;
  std::atomic<std::size_t> done = 0;
  std::atomic<bool> stopping = false;
  Clock::time_point next_beat = Clock::now() + kPulse;

  std::mutex mutex;
  std::condition_variable helper_ended;
  std::size_t helpers_ended = 0;
  std::exception_ptr failure;
};

bool Worker::next(std::size_t& task) {
  advance();
  task = shared_->taken.fetch_add(1, std::memory_order_relaxed);
  return task < shared_->tasks;
}

void Worker::advance(std::size_t units) {
  if (units > 0) {
    shared_->done.fetch_add(units, std::memory_order_relaxed);
  }
  if (shared_->stopping.load(std::memory_order_relaxed)) {
    throw Unwinding();
  }
  if (on_calling_thread_) {
    shared_->beat_if_due();
  }
  if (outer_ != nullptr) {
    outer_->advance();
  }
}

void stop_if_asked() {
  if (current_worker != nullptr) {
    current_worker->advance();
  }
}

void parallel(std::size_t tasks, const Execution& execution,
              const std::function<void(Worker&)>& body) {
  Worker::Shared shared(tasks, execution);
  const auto work = [&](bool on_calling_thread) {
    Worker worker(shared, on_calling_thread, execution.heartbeat ? nullptr : current_worker);
    Worker* const outer = std::exchange(current_worker, &worker);  // An evaluator may call nardy.
    shared.guard([&] { body(worker); });
    current_worker = outer;
  };

  const std::size_t threads = std::min<std::size_t>(tasks, std::max(execution.threads, 1));
  std::vector<std::thread> helpers;
  try {
    while (helpers.size() + 1 < threads) {
      helpers.emplace_back([&] {
        work(false);
        const std::scoped_lock lock(shared.mutex);
        ++shared.helpers_ended;
        shared.helper_ended.notify_one();
      });
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The system has no more threads to give. Those that started do all the work.
  }
  work(true);

  std::unique_lock lock(shared.mutex);
  const auto all_ended = [&] { return shared.helpers_ended == helpers.size(); };
  while (!shared.helper_ended.wait_for(lock, kPulse, all_ended)) {
    lock.unlock();
    if (!shared.stopping) {
      shared.guard([&] { execution.heartbeat ? shared.beat_if_due() : stop_if_asked(); });
    }
    lock.lock();
  }
  lock.unlock();
  for (std::thread& helper : helpers) {
    helper.join();
  }
  if (shared.failure) {
    std::rethrow_exception(shared.failure);
  }
}

void stoppable(const Execution& execution, const std::function<void()>& work) {
  if (!execution.heartbeat) {
    work();
    return;
  }
  // Not by parallel(), whose set-up would take as long as an evaluation does.
  Worker::Shared shared(1, execution);
  Worker worker(shared, true, nullptr);
  Worker* const outer = std::exchange(current_worker, &worker);
  shared.guard(work);
  current_worker = outer;
  if (shared.failure) {
    std::rethrow_exception(shared.failure);
  }
}

}  // namespace nardy
