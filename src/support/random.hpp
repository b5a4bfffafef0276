// Random numbers that are the same on every platform.
#pragma once

#include <cstdint>

namespace nardy {

/// Scrambles 64 bits one-to-one, with the constants of SplitMix64 (Steele, Lea and Flood; Vigna).
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

/// Value number `index` of the stream that `key` names.
constexpr std::uint64_t random_at(std::uint64_t key, std::uint64_t index) {
  return scramble(key + ((index + 1) * 0x9E3779B97F4A7C15U));
}

/// Maps 32 random bits to 0 .. count - 1.
constexpr int pick(std::uint32_t bits, int count) {
  return static_cast<int>((std::uint64_t{bits} * static_cast<std::uint32_t>(count)) >> 32);
}

/// A stream read in order.
class Random {
 public:
  constexpr explicit Random(std::uint64_t key) : key_(key) {}

  constexpr int below(int count) {
    return pick(static_cast<std::uint32_t>(random_at(key_, drawn_++)), count);
  }

  /// Uniform in [0, 1).
  constexpr double unit() { return static_cast<double>(random_at(key_, drawn_++) >> 11) * 0x1p-53; }

 private:
  std::uint64_t key_;
  std::uint64_t drawn_ = 0;
};

}  // namespace nardy
