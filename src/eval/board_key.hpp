// A whole board in a few words, as the key of a table that must never confuse two.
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
    const auto shared = [&]<typename Word>(Word word, std::size_t first) {
      Word theirs = 0;
      std::memcpy(&word, &board.mine.count[first], sizeof word);
      std::memcpy(&theirs, &board.theirs.count[first], sizeof word);
      return word | (theirs << 4);
    };
    for (std::size_t i = 0; i < kWords; ++i) {
      words_[i] = shared(std::uint64_t{}, 8 * i);
    }
    rest_ = shared(std::uint16_t{}, 8 * kWords);
  }

  /// The weaker levels draw their errors from it, so it may not change.
  [[nodiscard]] std::uint64_t hash() const {
    const auto factor = [](std::uint64_t i) { return random_at(0, i) | 1U; };
    std::uint64_t sum = rest_ * factor(2 * kWords);
    for (std::size_t i = 0; i < kWords; ++i) {
      sum +=
          ((words_[i] & 0xFFFFFFFFU) * factor(2 * i)) + ((words_[i] >> 32) * factor((2 * i) + 1));
    }
    return scramble(sum);
  }

  /// Spelled out, since comparing the arrays would call memcmp.
  bool operator==(const BoardKey& other) const {
    return ((words_[0] ^ other.words_[0]) | (words_[1] ^ other.words_[1]) |
            (words_[2] ^ other.words_[2]) | (rest_ ^ other.rest_)) == 0;
  }

 private:
  static constexpr std::size_t kWords = 3;
  std::array<std::uint64_t, kWords> words_{};
  std::uint32_t rest_ = 0;
};

}  // namespace nardy
