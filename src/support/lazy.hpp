// A table that is built on first use.
#pragma once

#include <atomic>
#include <memory>

namespace nardy {

/// The one instance of T, kept for the life of the process.
///
/// Threads that arrive together each build it and one copy wins. A lock would save that work, but a
/// child forked while it is held would wait for ever.
template <typename T>
const T& lazy() {
  static constinit std::atomic<const T*> instance = nullptr;
  const T* known = instance.load(std::memory_order_acquire);
  if (known == nullptr) {
    auto built = std::make_unique<const T>();
    if (instance.compare_exchange_strong(known, built.get(), std::memory_order_acq_rel)) {
      known = built.release();
    }
  }
  return *known;
}

}  // namespace nardy
