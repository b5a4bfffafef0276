// The engine's exceptions. Each has a message for people, and a code with values for programs.
#pragma once

#include <concepts>
#include <cstdint>
#include <exception>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace nardy {

/// One named value of an error: a whole number or a text.
struct Detail {
  Detail(const char* name, std::string_view text);
  Detail(const char* name, std::int64_t number);
  template <std::integral T>
  Detail(const char* name, T number) : Detail(name, static_cast<std::int64_t>(number)) {}

  const char* name;
  std::string text;
  bool is_number = false;
};

using Details = std::initializer_list<Detail>;

/// `pattern` with each "{name}" replaced by the value of that name.
std::string filled(std::string_view pattern, Details details);

/// Codes and the names of their values are public: callers translate by them.
///
///     throw InvalidArgument("match_over", "a match to {length} is over", {{"length", 5}});
class Error : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return message_.c_str(); }

  /// The name of the Python exception, which replies give as `type`.
  [[nodiscard]] const char* type() const { return type_; }
  [[nodiscard]] const char* code() const { return code_; }
  [[nodiscard]] const std::vector<Detail>& details() const { return details_; }

  /// Begins the message with where the fault lies, such as "row {row}: ". Rethrow it afterwards.
  void locate(std::string_view pattern, Details details);

 protected:
  Error(const char* type, const char* code, std::string_view pattern, Details details);

 private:
  const char* type_;
  const char* code_;
  std::string message_;
  std::vector<Detail> details_;
};

/// An argument or an option that the engine cannot work with.
struct InvalidArgument : Error {
  InvalidArgument(const char* code, std::string_view pattern, Details details = {});
};

/// A board that the rules do not admit.
struct InvalidPosition : Error {
  InvalidPosition(const char* code, std::string_view pattern, Details details = {});
};

/// Text that cannot be read.
struct ParseError : Error {
  ParseError(const char* code, std::string_view pattern, Details details = {});
};

/// A play that breaks a rule. The code is the rule's name, such as "head".
struct IllegalMove : Error {
  IllegalMove(const char* code, std::string_view pattern, Details details = {});
};

/// Weights that cannot be used.
struct InvalidWeights : Error {
  explicit InvalidWeights(std::string_view cause);
  InvalidWeights(const char* code, std::string_view pattern, Details details);
};

/// A request for more than a service allows.
struct Refused : Error {
  Refused(const char* code, std::string_view pattern, Details details = {});
};

/// The caller asked for the work to stop.
struct Stopped : Error {
  Stopped();
};

[[noreturn]] void refuse_range(std::string_view value, std::int64_t low, std::int64_t high,
                               const char* name);

/// `value`, if it lies from `low` to `high`. Throws InvalidArgument.
std::int64_t within(std::int64_t value, std::int64_t low, std::int64_t high, const char* name);

/// Users' text in quotes for a message: cut to `most` characters, with control codes escaped.
std::string quoted_text(std::string_view text, std::size_t most = 80);

}  // namespace nardy
