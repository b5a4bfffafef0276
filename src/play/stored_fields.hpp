// The fields of one object of a stored record. Each reader throws InvalidArgument.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "support/json.hpp"

namespace nardy {

class StoredFields {
 public:
  /// `name` is what messages call the object.
  StoredFields(const Json& object, const char* name);

  [[nodiscard]] bool has(const char* field) const { return !(*object_)[field].is_null(); }

  /// It must be there.
  const Json& operator[](const char* field) const;

  [[nodiscard]] bool flag(const char* field) const { return (*this)[field].boolean(field); }
  [[nodiscard]] int number(const char* field, int low, int high) const;
  [[nodiscard]] int seat(const char* field) const { return number(field, 0, 1); }
  [[nodiscard]] std::optional<int> seat_if_any(const char* field) const;
  [[nodiscard]] std::array<int, 2> pair(const char* field, int low, int high) const;
  [[nodiscard]] std::span<const Json> list(const char* field, std::size_t most) const;

 private:
  const Json* object_;
  const char* name_;
};

/// Throws InvalidArgument: "`field` must be `expected`".
[[noreturn]] void refuse_stored(std::string_view field, std::string_view expected);

/// The `players` and the `tags` of a match, checked.
std::array<std::string, 2> players_from_json(const Json& players);
Json tags_from_json(const Json& tags);

}  // namespace nardy
