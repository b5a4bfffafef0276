// Enough JSON to read the header of a weights file, so that the C library depends on nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nardy {

struct Json {
  enum class Kind : std::uint8_t { kAbsent, kLiteral, kString, kArray, kObject };

  Kind kind = Kind::kAbsent;
  std::string name;         ///< Within an object.
  std::string text;         ///< Of a string, or as written of a number or a literal.
  std::vector<Json> items;  ///< Of an array or an object.

  /// Throws InvalidArgument.
  static Json parse(std::string_view source);

  /// An empty value if there is no such member.
  const Json& operator[](std::string_view member) const;

  /// Throws InvalidArgument unless this is a whole number.
  [[nodiscard]] std::uint64_t natural() const;

  /// Throws InvalidArgument unless this is an array of whole numbers, or absent.
  [[nodiscard]] std::vector<std::uint64_t> naturals() const;
};

}  // namespace nardy
