#include "rules/validate.hpp"

#include <algorithm>
#include <cstring>
#include <string>

#include "rules/game.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

using std::to_string;

/// Adds the counts in 16-bit lanes, which no bytes can overflow.
int total_of(const std::uint8_t* counts) {
  constexpr std::uint64_t kLowBytes = 0x00FF00FF00FF00FFU;
  std::uint64_t lanes = counts[kOff] + counts[kBar];
  for (Point first = 1; first < kBar; first += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, counts + first, sizeof word);
    lanes += (word & kLowBytes) + ((word >> 8) & kLowBytes);
  }
  return static_cast<int>((lanes * 0x0001000100010001U) >> 48);
}

[[noreturn]] void refuse_total(int total, bool is_mine, int checkers) {
  const bool too_many = total > checkers;
  throw InvalidPosition(
      too_many ? "too_many_checkers" : "too_few_checkers",
      std::string(too_many ? "too many" : "too few") +
          " checkers: " + (is_mine ? "the side on roll" : "the opponent") +
          " has {count}, counting those borne off, and the rules give {checkers}",
      {{"side", is_mine ? "mine" : "theirs"}, {"count", total}, {"checkers", checkers}});
}

void check_total(const std::uint8_t* counts, bool is_mine, int checkers) {
  if (const int total = total_of(counts); total != checkers) {
    refuse_total(total, is_mine, checkers);
  }
}

template <Game G>
[[gnu::noinline]] bool can_move(const G& game, const Board& board) {
  PlayList plays;
  return std::ranges::any_of(kRolls, [&](Dice dice) {
    game.generate(board, dice, plays);
    return plays[0] != Play::none();
  });
}

/// A fast test that someone can still move, which holds for nearly every board.
template <Game G>
bool plainly_mobile(const Side& side, const Side& opponent) {
  // Only a step onto its own point is sure to make no block.
  const PointSet safe = G::kHasBlockRule ? side.occupied : G::open_against(opponent);
  const PointSet pairs = (safe << 1) | (safe << 2);
  const PointSet movers = contains(side.occupied, kBar) ? only(kBar) : side.occupied;
  return (movers & (pairs | (pairs << 2) | (pairs << 4))) != 0;
}

template <Game G>
void check_layout(const G& game, const Board& board) {
  if (!G::kHits && contains(board.mine.occupied | board.theirs.occupied, kBar)) {
    throw InvalidPosition("no_bar", "long nardy has no bar");
  }
  if (const PointSet shared = board.mine.occupied & G::facing_set(board.theirs.occupied)) {
    const Point point = highest(shared);
    throw InvalidPosition(
        "shared_point",
        "both sides stand on one point: {point} of the side on roll is the opponent's {facing}",
        {{"point", point}, {"facing", G::facing(point)}});
  }
  if (board.mine.finished() && board.theirs.finished()) {
    throw InvalidPosition("both_finished", "both sides have borne off every checker");
  }
  if (board.mine.finished()) {
    throw InvalidPosition(
        "winner_on_roll",
        "the side on roll has no checker left: a finished game is written with the loser on roll");
  }
  if (!board.theirs.finished() && !plainly_mobile<G>(board.mine, board.theirs) &&
      !plainly_mobile<G>(board.theirs, board.mine) && !can_move(game, board) &&
      !can_move(game, board.swapped())) {
    throw InvalidPosition("deadlock", "neither side can ever move, so the game could not end");
  }
}

}  // namespace

void check_rules(const Rules& rules) {
  within(rules.checkers, 1, kMaxCheckers, "checkers");
  const Rules usual{.variant = rules.variant, .checkers = rules.checkers};
  if (rules.variant == Variant::kBackgammon && rules != usual) {
    const char* const other = rules.block_in_passing ? "block_in_passing" : "second_from_head";
    throw InvalidArgument("long_nardy_option", "{field} is an option of long nardy, not backgammon",
                          {{"field", rules.block != usual.block ? "block" : other}});
  }
}

Dice checked_dice(std::int64_t first, std::int64_t second) {
  if (first < 1 || first > kFaces || second < 1 || second > kFaces) {
    throw InvalidArgument("bad_dice", "dice must be 1 to 6, not {first} and {second}",
                          {{"first", first}, {"second", second}});
  }
  return Dice::of(static_cast<int>(first), static_cast<int>(second));
}

Board checked_board(const std::uint8_t* array, const Rules& rules) {
  check_total(array, true, rules.checkers);
  check_total(array + kColumns, false, rules.checkers);
  const Board board = Board::from_array(array);
  with_game(rules, [&](const auto& game) { check_layout(game, board); });
  return board;
}

bool has_start(const Rules& rules) {
  return rules.variant == Variant::kLongNardy || rules.checkers == kMaxCheckers ||
         rules.checkers == 3;
}

Board start_board(const Rules& rules) {
  Counts counts{};
  if (rules.variant == Variant::kLongNardy) {
    counts[kHead] = static_cast<std::uint8_t>(rules.checkers);
  } else if (rules.checkers == kMaxCheckers) {
    counts[24] = 2;
    counts[13] = 5;
    counts[8] = 3;
    counts[6] = 5;
  } else if (rules.checkers == 3) {
    counts[24] = counts[23] = counts[22] = 1;
  } else {
    throw InvalidArgument("no_start", "backgammon has a start for 15 or 3 checkers, not for " +
                                          to_string(rules.checkers) +
                                          ": set up a position instead");
  }
  const Side side = Side::from_counts(counts.data());
  return {.mine = side, .theirs = side};
}

}  // namespace nardy
