// A whole board in 28 bytes, as the key of a table that must never confuse two.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "rules/board.hpp"
#include "support/random.hpp"

namespace nardy {

class BoardKey {
 public:
  /// Equal to the key of no board.
  BoardKey() = default;

  explicit BoardKey(const Board& board) {
    // A count fits in four bits, so the two sides share each byte.
    std::array<std::uint32_t, kWords> theirs{};
    std::memcpy(words_.data(), board.mine.count.data(), kColumns);
    std::memcpy(theirs.data(), board.theirs.count.data(), kColumns);
    for (std::size_t i = 0; i < kWords; ++i) {
      words_[i] |= theirs[i] << 4;
    }
  }

  struct Hash {
    std::size_t operator()(const BoardKey& key) const {
      std::uint64_t sum = 0;
      for (std::size_t i = 0; i < kWords; ++i) {
        sum += key.words_[i] * (random_at(0, i) | 1U);
      }
      return static_cast<std::size_t>(scramble(sum));
    }
  };

  bool operator==(const BoardKey&) const = default;

 private:
  static constexpr std::size_t kWords = 7;
  std::array<std::uint32_t, kWords> words_{};
};

}  // namespace nardy
