// The dice of a game. A throw depends on a key and its place alone, so undoing a turn repeats it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace nardy {

/// Two dice in the order in which they were thrown.
using Faces = std::array<int, 2>;

/// Throws come from a cryptographic hash of the key, so they give no clue to it or to later throws.
class DiceSource {
 public:
  /// The same dice in every release and on every machine.
  static DiceSource seeded(std::uint64_t seed) { return DiceSource(std::to_string(seed)); }

  /// With a key of 256 bits from the operating system.
  static DiceSource unpredictable();

  explicit DiceSource(std::string key) : key_(std::move(key)) {}
  [[nodiscard]] const std::string& key() const { return key_; }

  /// For one game of a match, from 0 up.
  [[nodiscard]] DiceSource for_game(std::size_t index) const;

  /// Without `doubles`, a tie is thrown again.
  [[nodiscard]] Faces throw_at(std::string_view place, bool doubles) const;

 private:
  std::string key_;
};

}  // namespace nardy
