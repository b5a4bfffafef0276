// Many threads on the same engines from their first use, and forks while they work.
#include <array>
#include <atomic>
#include <chrono>
#include <string>
#include <thread>

#include "check.h"

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace {

constexpr int kThreads = 4;

/// Both games' engines, and some work that reaches every table which is built on first use.
class Workshop {
 public:
  Workshop() = default;
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop() {
    for (nardy_engine* engine : engines_) {
      nardy_engine_free(engine);
    }
  }

  [[nodiscard]] std::uint64_t work(int rollout_threads) const {
    std::uint64_t hash = 0;
    for (const nardy_engine* engine : engines_) {
      nardy_board board = start_of(engine);
      nardy_rollout_options options{};
      options.size = sizeof options;
      options.threads = rollout_threads;
      options.trials = 18;
      options.luck = NARDY_LUCK_KEPT;
      nardy_rollout rollout;
      OK(nardy_roll_out(engine, &board, nullptr, &options, &rollout));
      hash = hash_in(hash, &rollout, sizeof rollout);

      for (int turn = 0, points = 0; points == 0; ++turn) {
        nardy_cube_analysis cube;
        OK(nardy_analyse_cube(engine, &board, nullptr, turn % 16 == 0 ? 1 : 0, &cube));
        hash = hash_in(hash, &cube.evaluation, sizeof cube.evaluation);
        OK(nardy_choose(engine, &board, 1 + (turn % 6), 1 + (turn % 5), nullptr, 0, nullptr,
                        &board));
        OK(nardy_outcome(engine, &board, &points));
      }
    }
    return hash;
  }

  void each_thread_has_its_own_error(int thread) const {
    const nardy_board board = start_of(engines_[0]);
    const nardy_status status =
        nardy_choose(engines_[0], &board, 7 + thread, 1, nullptr, 0, nullptr, nullptr);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    INVALID(status, ("not " + std::to_string(7 + thread)).c_str());
  }

 private:
  std::array<nardy_engine*, 2> engines_{engine_for(NARDY_LONG), engine_for(NARDY_BACKGAMMON)};
};

}  // namespace

void test_threads() {
  const Workshop shared;
  std::array<std::uint64_t, kThreads> hashes{};
  std::array<std::thread, kThreads> threads;
  for (int i = 0; i < kThreads; ++i) {
    threads[i] = std::thread([&, i] {
      shared.each_thread_has_its_own_error(i);
      hashes[i] = shared.work(i);
    });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
  const std::uint64_t alone = Workshop().work(1);
  for (const std::uint64_t hash : hashes) {
    CHECK(hash == alone);
  }
}

#ifdef _WIN32
void test_fork() {}
#else
void test_fork() {
  constexpr int kChildren = 6;
  constexpr unsigned kSecondsToHang = 300;
  const Workshop shared;
  std::atomic<bool> forking = true;
  std::thread([] {}).join();  // libc++ holds a lock while a process's first thread starts.
  std::thread busy([&] {
    while (forking) {
      CHECK(shared.work(0) != 0);
    }
  });

  // The pauses grow, so that forks fall within quick tables, slow ones and plain work.
  std::array<int, 2> answers{};
  CHECK(pipe(answers.data()) == 0);
  for (int child = 0; child < kChildren; ++child) {
    const pid_t id = fork();
    CHECK(id >= 0);
    if (id == 0) {
      alarm(kSecondsToHang);
      const std::uint64_t hash = shared.work(0);
      _exit(write(answers[1], &hash, sizeof hash) == sizeof hash ? 0 : 1);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1 << (3 * child / 2)));
  }
  forking = false;
  busy.join();

  const std::uint64_t expected = shared.work(1);
  for (int child = 0; child < kChildren; ++child) {
    int status = 0;
    CHECK(wait(&status) > 0 && status == 0);
    std::uint64_t hash = 0;
    CHECK(read(answers[0], &hash, sizeof hash) == sizeof hash && hash == expected);
  }
}
#endif
