// A table from boards to values, for the solvers of endings.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "eval/board_key.hpp"

namespace nardy {

/// Open addressing in one array, so that a look-up touches one or two cache lines.
template <typename Value>
class BoardMap {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Null if there is none. Valid until the next insertion.
  [[nodiscard]] const Value* find(const BoardKey& key) const {
    if (slots_.empty()) {
      return nullptr;
    }
    const Slot& slot = slots_[place_of(key)];
    return slot.key == key ? &slot.value : nullptr;
  }

  /// The key must be new.
  void insert(const BoardKey& key, const Value& value) {
    if (2 * ++size_ > slots_.size()) {
      std::vector<Slot> old(std::max<std::size_t>(2 * slots_.size(), kFewestSlots));
      std::swap(old, slots_);
      for (const Slot& slot : old) {
        if (slot.key != BoardKey()) {
          slots_[place_of(slot.key)] = slot;
        }
      }
    }
    slots_[place_of(key)] = {.key = key, .value = value};
  }

 private:
  static constexpr std::size_t kFewestSlots = 256;

  struct Slot {
    BoardKey key;
    Value value{};
  };

  /// Where the key is, or else the free slot where it belongs.
  [[nodiscard]] std::size_t place_of(const BoardKey& key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = key.hash() & mask;
    while (slots_[place].key != key && slots_[place].key != BoardKey()) {
      place = (place + 1) & mask;
    }
    return place;
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace nardy
