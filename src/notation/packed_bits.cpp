#include "notation/packed_bits.hpp"

namespace nardy {
namespace {

constexpr int kDigitBits = 6;

/// Base64 goes through each byte from its highest bit down.
constexpr std::size_t place_of(std::size_t digit, int bit) {
  return ((digit * kDigitBits) + bit) ^ 7;
}

}  // namespace

PackedBits PackedBits::from_base64(std::string_view text) {
  PackedBits packed;
  packed.bits_.resize((text.size() * kDigitBits) + 8);
  for (std::size_t digit = 0; digit < text.size(); ++digit) {
    const std::size_t value = kBase64.find(text[digit]);
    for (int bit = 0; bit < kDigitBits; ++bit) {
      packed.bits_[place_of(digit, bit)] = (value >> (kDigitBits - 1 - bit)) & 1U;
    }
  }
  return packed;
}

std::string PackedBits::to_base64(std::size_t characters) const {
  std::string text;
  for (std::size_t digit = 0; digit < characters; ++digit) {
    std::size_t value = 0;
    for (int bit = 0; bit < kDigitBits; ++bit) {
      value = (2 * value) + static_cast<std::size_t>(at(place_of(digit, bit)));
    }
    text += kBase64[value];
  }
  return text;
}

void PackedBits::put(std::uint32_t value, int width) {
  for (int bit = 0; bit < width; ++bit) {
    bits_.push_back((value >> bit) & 1U);
  }
}

int PackedBits::take(int width) {
  int value = 0;
  for (int bit = 0; bit < width; ++bit) {
    value |= static_cast<int>(at(taken_++)) << bit;
  }
  return value;
}

bool PackedBits::any_from(std::size_t first) const {
  for (std::size_t place = first; place < bits_.size(); ++place) {
    if (at(place)) {
      return true;
    }
  }
  return false;
}

}  // namespace nardy
