// JSON values, read and written here so that the library depends on nothing.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace nardy {

class Error;

/// An object keeps its members in the order in which they were added.
///
///     Json::object({{"dice", Json::array({6, 5})}, {"move", text}}).dump()
class Json {
 public:
  struct Member;
  using Array = std::vector<Json>;
  using Object = std::vector<Member>;

  /// kVast is a whole number above the range of kInteger, such as a seed may be.
  enum class Kind : std::uint8_t { kNull, kBool, kInteger, kVast, kReal, kString, kArray, kObject };

  static constexpr int kDeepest = 32;
  static constexpr std::size_t kMostValues = 2'000'000;

  Json();
  Json(std::nullptr_t);
  Json(bool value);
  Json(std::int64_t value);
  Json(std::uint64_t value);
  Json(double value);
  Json(const char* text);
  Json(std::string_view text);
  Json(std::string text);
  Json(Array items);
  Json(Object members);
  template <std::integral T>
  Json(T value) : Json(static_cast<std::int64_t>(value)) {}
  template <typename T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

  // Defined out of line, which keeps the many files that build JSON quick to compile.
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  static Json object();
  static Json array();
  template <std::size_t N>
  static Json object(Member (&&members)[N]) {
    return moved(std::span<Member>(members, N));
  }
  template <std::size_t N>
  static Json array(Json (&&items)[N]) {
    return moved(std::span<Json>(items, N));
  }

  /// An array of `convert(item)` for each item of a range.
  template <typename Range, typename Convert>
  static Json array_of(const Range& range, const Convert& convert) {
    Json json = array();
    for (const auto& item : range) {
      json.push(convert(item));
    }
    return json;
  }
  template <typename Range>
  static Json array_of(const Range& range) {
    return array_of(range, [](const auto& item) { return Json(item); });
  }

  /// Throws ParseError, also as soon as the text has held more than `most_values`.
  static Json parse(std::string_view text, std::size_t most_values = kMostValues);

  /// One line of UTF-8 without spaces. An infinity or a NaN is written as null.
  [[nodiscard]] std::string dump() const;

  [[nodiscard]] Kind kind() const { return static_cast<Kind>(value_.index()); }
  [[nodiscard]] bool is_null() const { return kind() == Kind::kNull; }
  [[nodiscard]] bool is_bool() const { return kind() == Kind::kBool; }
  [[nodiscard]] bool is_integer() const {
    return kind() == Kind::kInteger || kind() == Kind::kVast;
  }
  [[nodiscard]] bool is_number() const { return is_integer() || kind() == Kind::kReal; }
  [[nodiscard]] bool is_string() const { return kind() == Kind::kString; }
  [[nodiscard]] bool is_array() const { return kind() == Kind::kArray; }
  [[nodiscard]] bool is_object() const { return kind() == Kind::kObject; }

  /// These throw InvalidArgument for a value of another kind or range, which they call `name`.
  [[nodiscard]] bool boolean(const char* name = "a value") const;
  [[nodiscard]] std::int64_t integer(std::int64_t low = INT64_MIN, std::int64_t high = INT64_MAX,
                                     const char* name = "a value") const;
  [[nodiscard]] std::uint64_t natural(const char* name = "a value") const;
  [[nodiscard]] double number(const char* name = "a value") const;
  [[nodiscard]] const std::string& string(const char* name = "a value") const;

  /// The place of this string among `choices`.
  [[nodiscard]] std::size_t choice(std::span<const char* const> choices, const char* name) const;

  /// Empty for a value of another kind.
  [[nodiscard]] std::span<const Json> items() const;
  [[nodiscard]] std::span<const Member> members() const;

  /// The last member of that name, or nullptr.
  [[nodiscard]] const Json* find(std::string_view name) const;

  /// Null if there is no such member.
  const Json& operator[](std::string_view name) const;

  /// For an array.
  Json& push(Json item);

  /// For an object. `set` replaces a member or adds it, and `update` sets each of another's.
  Json& set(std::string_view name, Json value);
  Json& update(Json other);
  Json& erase(std::string_view name);

  /// The value as a message quotes it, cut short.
  [[nodiscard]] std::string shown() const;

 private:
  static Json moved(std::span<Member> members);
  static Json moved(std::span<Json> items);

  std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, std::string, Array,
               Object>
      value_;
};

struct Json::Member {
  Member(std::string_view name, Json value);

  std::string name;
  Json value;
};

/// Its `type`, `code`, `values` and `message`.
Json to_json(const Error& error);

/// Such as "'a', 'b' or 'c'".
std::string spell_choices(std::span<const char* const> choices);

}  // namespace nardy
