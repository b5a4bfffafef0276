#include "rules/validate.hpp"

#include <algorithm>
#include <cstring>
#include <string>

#include "rules/game.hpp"
#include "support/error.hpp"

namespace nardy {
namespace {

using std::to_string;

/// Adds the counts in lanes that no bytes can overflow.
int total_of(const std::uint8_t* counts) {
#if defined(__SSE2__)
  // NOLINTBEGIN(portability-simd-intrinsics)
  const auto load = [](const void* from) {
    return _mm_loadu_si128(static_cast<const __m128i*>(from));
  };
  const __m128i high = _mm_srli_si128(load(counts + kColumns - 16), 32 - kColumns);
  const __m128i lanes = _mm_add_epi64(_mm_sad_epu8(load(counts), _mm_setzero_si128()),
                                      _mm_sad_epu8(high, _mm_setzero_si128()));
  return _mm_cvtsi128_si32(lanes) + _mm_extract_epi16(lanes, 4);
  // NOLINTEND(portability-simd-intrinsics)
#else
  constexpr std::uint64_t kLowBytes = 0x00FF00FF00FF00FFU;
  std::uint64_t lanes = counts[kOff] + counts[kBar];
  for (Point first = 1; first < kBar; first += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, counts + first, sizeof word);
    lanes += (word & kLowBytes) + ((word >> 8) & kLowBytes);
  }
  return static_cast<int>((lanes * 0x0001000100010001U) >> 48);
#endif
}

[[noreturn, gnu::noinline]] void refuse_total(int total, bool is_mine, int checkers) {
  const bool too_many = total > checkers;
  throw InvalidPosition(
      too_many ? "too_many_checkers" : "too_few_checkers",
      std::string(too_many ? "too many" : "too few") +
          " checkers: " + (is_mine ? "the side on roll" : "the opponent") +
          " has {count}, counting those borne off, and the rules give {checkers}",
      {{"side", is_mine ? "mine" : "theirs"}, {"count", total}, {"checkers", checkers}});
}

[[noreturn, gnu::noinline]] void refuse_dice(std::int64_t first, std::int64_t second) {
  throw InvalidArgument("bad_dice", "dice must be 1 to 6, not {first} and {second}",
                        {{"first", first}, {"second", second}});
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

/// Holds for nearly every board of a running game, and for none that check_layout() refuses.
template <Game G>
bool plainly_lawful(const Board& board) {
  const PointSet mine = board.mine.occupied;
  const PointSet theirs = board.theirs.occupied;
  const PointSet faults =
      (mine & G::facing_set(theirs)) | (G::kHits ? 0 : (mine | theirs) & only(kBar));
  return faults == 0 && !board.finished() &&
         (plainly_mobile<G>(board.mine, board.theirs) ||
          plainly_mobile<G>(board.theirs, board.mine));
}

template <Game G>
[[gnu::noinline]] void check_layout(const G& game, const std::uint8_t* array) {
  const Board board = Board::from_array(array);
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
  if (!board.theirs.finished() && !can_move(game, board) && !can_move(game, board.swapped())) {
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
    refuse_dice(first, second);
  }
  return Dice::of(static_cast<int>(first), static_cast<int>(second));
}

Board checked_board(const std::uint8_t* array, const Rules& rules) {
  check_total(array, true, rules.checkers);
  check_total(array + kColumns, false, rules.checkers);
  const Board board = Board::from_array(array);
  with_game(rules, [&]<Game G>(const G& game) {
    if (!plainly_lawful<G>(board)) {
      check_layout(game, array);
    }
  });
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
