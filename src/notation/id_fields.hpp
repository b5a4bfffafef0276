// What the readers of the ID forms have in common.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "notation/ids.hpp"
#include "notation/position_id.hpp"

namespace nardy {

/// A text that may hold an ID. It has plain spaces, and `lower` is the same in lower case.
struct IdText {
  std::string_view text;
  std::string_view lower;

  /// What follows the next `label` with its `=` or `:` from `at` on, which moves past the label.
  std::optional<std::string_view> after_label(std::string_view label, std::size_t& at) const;
};

/// Each gives nothing if the text holds no ID of its form, and throws if it holds a bad one.
std::optional<Situation> find_fibs_line(const IdText& id);
std::optional<Situation> find_xgid(const IdText& id);
std::optional<Situation> find_ogid(const IdText& id);
std::optional<Situation> find_gnubg_id(const IdText& id);

/// What other programs write where the players have agreed on no cube limit.
inline constexpr int kUsualCubeLimit = 1024;
inline constexpr int kLargestCubeExponent = 15;
inline constexpr int kMostIdPoints = 99'999;
inline constexpr Rules kBackgammonRules{.variant = Variant::kBackgammon};

/// A backgammon board in the numbers of the side on roll, whose counts are the positive ones.
/// Cell 0 is the opponent's bar.
using Cells = std::array<int, kColumns>;

Cells cells_of(const Board& board);
Sides sides_of(const Cells& cells);

/// The same cells, seen by the other side.
Cells turned(const Cells& cells);

/// Throws ParseError: "`field` must be `expected`, not `text`".
[[noreturn]] void refuse_field(std::string_view field, std::string_view expected,
                               std::string_view text);
[[noreturn]] void refuse_field_count(std::size_t needed, std::size_t count);

/// The number in one field. Throws ParseError.
int number_in(std::string_view text, std::string_view field, int low, int high);

/// Two digits from 1 to 6.
std::optional<Dice> dice_in(std::string_view text);

/// Nothing for two zeros. Throws InvalidArgument.
std::optional<Dice> dice_if_rolled(int first, int second);

/// Throws InvalidArgument if the game has no IDs. `form` is such as "an XGID".
void check_has_ids(const Rules& rules, const char* form);

}  // namespace nardy
