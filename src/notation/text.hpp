// Taking users' text apart. It is UTF-8, and all that has a meaning in it is ASCII.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace nardy {

inline constexpr std::string_view kDigits = "0123456789";

/// With a plain space for each white space of any kind, and for a byte-order mark.
std::string with_plain_spaces(std::string_view text);

/// Only ASCII letters change, so offsets stay as they are.
std::string lowered(std::string_view text);

std::string_view trimmed(std::string_view text, std::string_view edges = " ");

/// Counts code points.
std::size_t length_of(std::string_view text);

/// The first `most` code points.
std::string_view first_characters(std::string_view text, std::size_t most);

/// Throws ParseError if the `subject`, such as "play", has more than `most` code points.
void check_length(std::string_view text, std::size_t most, const char* subject);

/// What lies between the separators, empty or not.
std::vector<std::string_view> fields_of(std::string_view text, char separator);

/// The runs of characters that are not among `gaps`.
std::vector<std::string_view> words_of(std::string_view text, std::string_view gaps = " ");

bool consists_of(std::string_view text, std::string_view characters);

/// The value of 1 to `most_digits` digits, which is 9 at most.
std::optional<int> number_of(std::string_view text, std::size_t most_digits);

/// The same code, message and values, as a fault of the text that led to it.
ParseError as_parse_error(const Error& cause);

/// Reads a text from left to right. A step that does not fit takes nothing.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool done() const { return rest_.empty(); }

  bool take(std::string_view literal);
  bool take_one_of(std::string_view characters);

  /// Up to `most` characters, for as long as they are among these.
  std::string_view take_run(std::string_view characters, std::size_t most = std::string::npos);

  /// A whole run of digits, unless it is longer than `most_digits`.
  std::optional<int> take_number(std::size_t most_digits);

  /// All up to the next space.
  std::string_view take_word();

  void skip_spaces() { take_run(" "); }

 private:
  std::string_view take_first(std::size_t count);

  std::string_view rest_;
};

}  // namespace nardy
