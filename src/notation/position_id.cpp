#include "notation/position_id.hpp"

#include <algorithm>
#include <numeric>

#include "notation/packed_bits.hpp"
#include "notation/text.hpp"
#include "rules/validate.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

// The ID has a 1 for each checker and a 0 after each point, from the opponent's 1 point on.
constexpr std::size_t kIdBits = 80;

}  // namespace

Position position_of(const Sides& sides, const Rules& rules) {
  std::array<std::uint8_t, kBoardBytes> array{};
  for (const int side : {0, 1}) {
    const auto& count = sides[side].count;
    for (Point point = kBar; point >= kOff; --point) {
      if (count[point] > kMaxCheckers) {
        throw InvalidPosition(
            "too_many_checkers",
            "too many checkers: {count} on {point} of {side}, and the rules give {checkers}",
            {{"side", side == 0 ? "mine" : "theirs"},
             {"count", count[point]},
             {"point", point},
             {"checkers", rules.checkers}});
      }
      array[(side * kColumns) + point] = static_cast<std::uint8_t>(count[point]);
    }
    if (!sides[side].says_off) {
      const int rest = rules.checkers - std::accumulate(count.begin() + 1, count.end(), 0);
      array[(side * kColumns) + kOff] = static_cast<std::uint8_t>(std::max(rest, 0));
    }
  }
  return {.rules = rules, .board = checked_board(array.data(), rules)};
}

Sides sides_of(const Board& board) {
  Sides sides;
  std::copy(board.mine.count.begin() + 1, board.mine.count.end(), sides[0].count.begin() + 1);
  std::copy(board.theirs.count.begin() + 1, board.theirs.count.end(), sides[1].count.begin() + 1);
  return sides;
}

bool is_position_id(std::string_view text) {
  return text.size() == kPositionIdLength && consists_of(text, kBase64);
}

Sides read_position_id(std::string_view text) {
  PackedBits bits = PackedBits::from_base64(text);
  Sides sides;
  for (const int side : {1, 0}) {
    for (Point point = 1; point <= kBar; ++point) {
      while (bits.take(1) != 0) {
        ++sides[side].count[point];
      }
    }
  }
  if (bits.any_from(std::min(bits.taken(), kIdBits))) {
    throw ParseError("bad_position_id",
                     "{text} is not a Position ID: it has checkers beyond the last point",
                     {{"text", quoted_text(text)}});
  }
  return sides;
}

std::string position_id(const Board& board) {
  PackedBits bits;
  for (const Side* const side : {&board.theirs, &board.mine}) {
    for (Point point = 1; point <= kBar; ++point) {
      bits.put((1U << side->count[point]) - 1, side->count[point] + 1);
    }
  }
  return bits.to_base64(kPositionIdLength);
}

}  // namespace nardy
