// Large results whose memory serves the next call as well.
//
// The system takes longer to supply and clear fresh pages than nardy does to fill them with moves.
// So the memory of the last result that was dropped is kept, unless it is huge.
#pragma once

#include <atomic>
#include <memory>

#include "convert.hpp"

namespace nardy::python {

inline constexpr py::ssize_t kMostBytesKept = 64 << 20;

/// At most one object that waits for its next user. It outlives the interpreter, and takes no lock.
template <typename T>
class Spare {
 public:
  /// Empty if there is none.
  std::unique_ptr<T> take() { return std::unique_ptr<T>(item_.exchange(nullptr)); }
  void give(std::unique_ptr<T> item) { item.reset(item_.exchange(item.release())); }

 private:
  std::atomic<T*> item_ = nullptr;
};

/// uint8[count, 2, 26], unfilled.
inline ByteArray reused_boards(py::ssize_t count) {
  constexpr py::ssize_t kFewestBytes = 1 << 20;
  static constinit Spare<ByteArray> spare;

  const std::vector<py::ssize_t> shape{count, 2, kColumns};
  const py::ssize_t bytes = count * kBoardBytes;
  if (bytes < kFewestBytes || bytes > kMostBytesKept) {
    return ByteArray(shape);
  }
  std::unique_ptr<ByteArray> memory = spare.take();
  if (!memory || memory->size() < bytes || memory->size() > bytes + (bytes / 2)) {
    memory = std::make_unique<ByteArray>(bytes + (bytes / 8));  // The next may be a little longer.
  }
  const py::capsule owner(memory.get(), [](void* dropped) {
    spare.give(std::unique_ptr<ByteArray>(static_cast<ByteArray*>(dropped)));
  });
  return ByteArray(shape, memory.release()->mutable_data(), owner);
}

}  // namespace nardy::python
