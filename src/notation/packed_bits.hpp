// Numbers packed lowest bit first into bytes, which are written in Base64, as in GNU IDs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nardy {

inline constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The bits beyond the last one are 0.
class PackedBits {
 public:
  /// `text` holds only characters of kBase64.
  static PackedBits from_base64(std::string_view text);
  [[nodiscard]] std::string to_base64(std::size_t characters) const;

  /// Appends the lowest `width` bits of `value`.
  void put(std::uint32_t value, int width);

  /// Reads the next `width` bits, which are 31 at most.
  int take(int width);

  [[nodiscard]] std::size_t taken() const { return taken_; }
  [[nodiscard]] bool any_from(std::size_t first) const;

 private:
  [[nodiscard]] bool at(std::size_t place) const {
    return place < bits_.size() && bits_[place] != 0;
  }

  std::vector<std::uint8_t> bits_;
  std::size_t taken_ = 0;
};

}  // namespace nardy
