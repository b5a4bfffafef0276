// Scratch objects that threads borrow in turn.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <memory>

namespace nardy {

/// Threads are numbered as they arrive, so that each tends to get back what it last used.
inline std::size_t thread_number() {
  static constinit std::atomic<std::size_t> arrived = 0;
  thread_local const std::size_t number = arrived.fetch_add(1, std::memory_order_relaxed);
  return number;
}

/// It takes no lock, so a forked child only misses what other threads had borrowed.
template <typename T>
class Pool {
 public:
  Pool() = default;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() {
    for (Slot& slot : slots_) {
      delete slot.item.load();
    }
  }

  /// Empty if the caller must make its own.
  std::unique_ptr<T> take() {
    const std::size_t home = thread_number();
    for (std::size_t i = 0; i < kSlots; ++i) {
      std::atomic<T*>& item = slots_[(home + i) % kSlots].item;
      if (item.load(std::memory_order_relaxed) != nullptr) {
        if (T* const taken = item.exchange(nullptr, std::memory_order_acquire)) {
          return std::unique_ptr<T>(taken);
        }
      }
    }
    return nullptr;
  }

  void give(std::unique_ptr<T> spare) {
    const std::size_t home = thread_number();
    for (std::size_t i = 0; i < kSlots && spare; ++i) {
      spare.reset(
          slots_[(home + i) % kSlots].item.exchange(spare.release(), std::memory_order_acq_rel));
    }
  }

 private:
  static constexpr std::size_t kSlots = 128;

  struct alignas(64) Slot {
    std::atomic<T*> item = nullptr;
  };

  std::array<Slot, kSlots> slots_;
};

}  // namespace nardy
