// Spreads numbered tasks over threads, with a heartbeat on the calling thread.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace nardy {

/// How a long call runs.
struct Execution {
  int threads = 1;

  /// Called about every 50 ms, on the calling thread alone, with the units of work done so far.
  /// It stops the call by throwing, and the exception reaches the caller.
  std::function<void(std::size_t done)> heartbeat;
};

/// The cores that this process may use, by its affinity mask and its container's quota.
int usable_cores();

/// One thread's hold on the work of parallel().
class Worker {
 public:
  struct Shared;
  Worker(Shared& shared, bool on_calling_thread, Worker* outer)
      : shared_(&shared), on_calling_thread_(on_calling_thread), outer_(outer) {}

  /// Takes the next task, in rising order. False once there is none.
  bool next(std::size_t& task);

  /// Counts finished work, and throws if the call is being stopped. Long tasks call it often.
  void advance(std::size_t units = 0);

 private:
  Shared* shared_;
  bool on_calling_thread_;
  Worker* outer_;  ///< Of an enclosing call on this thread that can stop this one, or null.
};

/// Worker::advance() for code far below a task. Outside parallel() it does nothing.
void stop_if_asked();

/// Runs `body` on each of up to `execution.threads` threads, the calling one among them.
///
/// The first exception stops the rest and is rethrown. No thread outlives the call, so the
/// library stays safe to fork. A call without a heartbeat stops with the one that encloses it.
void parallel(std::size_t tasks, const Execution& execution,
              const std::function<void(Worker&)>& body);

/// Runs `work` on the calling thread, where stop_if_asked() then gives the heartbeat.
void stoppable(const Execution& execution, const std::function<void()>& work);

}  // namespace nardy
