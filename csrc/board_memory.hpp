// Large results whose memory serves the next call as well.
//
// The system takes longer to supply and clear fresh pages than nardy does to fill them with moves.
// So the memory of the last result that was dropped is kept, unless it is huge.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <span>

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

/// The memory for an array of boards whose length is not yet known. It needs the GIL.
class BoardMemory {
 public:
  /// Takes the spare memory, unless that is far more than the boards are likely to need.
  explicit BoardMemory(py::ssize_t likely_count) : memory_(spare_.take()) {
    if (memory_ && memory_->size() > 4 * likely_count * kBoardBytes) {
      spare_.give(std::move(memory_));
    }
  }

  /// Where the first boards may be written. It may be empty.
  [[nodiscard]] std::span<std::uint8_t> room() const {
    return memory_ ? std::span(memory_->mutable_data(), memory_->size())
                   : std::span<std::uint8_t>();
  }

  /// uint8[count, 2, 26], which begins with the first `written` bytes of the room.
  ByteArray array(py::ssize_t count, py::ssize_t written) && {
    constexpr py::ssize_t kFewestBytesKept = 1 << 20;
    const std::vector<py::ssize_t> shape{count, 2, kColumns};
    const py::ssize_t bytes = count * kBoardBytes;
    if (bytes < kFewestBytesKept || bytes > kMostBytesKept) {
      ByteArray plain(shape);
      std::copy_n(room().data(), written, plain.mutable_data());
      return plain;
    }
    if (!memory_ || memory_->size() < bytes || memory_->size() > bytes + (bytes / 2)) {
      auto fitting = std::make_unique<ByteArray>(bytes + (bytes / 8));  // The next may be longer.
      std::copy_n(room().data(), written, fitting->mutable_data());
      memory_ = std::move(fitting);
    }
    const py::capsule owner(memory_.get(), [](void* dropped) {
      spare_.give(std::unique_ptr<ByteArray>(static_cast<ByteArray*>(dropped)));
    });
    return ByteArray(shape, memory_.release()->mutable_data(), owner);
  }

 private:
  static constinit inline Spare<ByteArray> spare_;
  std::unique_ptr<ByteArray> memory_;
};

}  // namespace nardy::python
