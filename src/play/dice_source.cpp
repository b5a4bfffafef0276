#include "play/dice_source.hpp"

#include <stdexcept>

#include "rules/dice.hpp"
#include "support/blake2b.hpp"

#ifdef _WIN32
#include <random>
#else
#include <sys/random.h>
#include <unistd.h>
#endif

namespace nardy {
namespace {

constexpr std::size_t kLongestSeed = 20;  // In digits.

std::array<std::uint8_t, 32> entropy() {
  std::array<std::uint8_t, 32> bytes{};
#ifdef _WIN32
  std::random_device device;  // There it is the system's generator.
  for (std::uint8_t& byte : bytes) {
    byte = static_cast<std::uint8_t>(device());
  }
#else
  if (getentropy(bytes.data(), bytes.size()) != 0) {
    throw std::runtime_error("the operating system gives no random numbers");
  }
#endif
  return bytes;
}

}  // namespace

DiceSource DiceSource::unpredictable() {
  std::string key;
  for (const std::uint8_t byte : entropy()) {
    key += {static_cast<char>('a' + (byte >> 4)), static_cast<char>('a' + (byte & 15))};
  }
  return DiceSource(key);
}

DiceSource DiceSource::for_game(std::size_t index) const {
  const std::string label = key_ + "/game/" + std::to_string(index);
  // A secret key is kept whole, where a seed gives each game a seed of its own.
  return key_.size() > kLongestSeed ? DiceSource(label) : seeded(blake2b_64(label));
}

Faces DiceSource::throw_at(std::string_view place, bool doubles) const {
  const std::string label = key_ + "/" + std::string(place) + "/";
  for (int attempt = 0;; ++attempt) {
    const auto outcome = static_cast<int>(blake2b_64(label + std::to_string(attempt)) % kThrows);
    const Faces faces{1 + (outcome / kFaces), 1 + (outcome % kFaces)};
    if (doubles || faces[0] != faces[1]) {
      return faces;
    }
  }
}

}  // namespace nardy
