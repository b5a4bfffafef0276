// What the networks see of a board: small whole numbers, of which a move changes few.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "eval/features/wall.hpp"
#include "eval/kernels/kernels.hpp"
#include "rules/game.hpp"

namespace nardy {

/// Stored with weights. A change to what any input means needs a new set beside the old.
enum class InputSet : std::uint8_t {
  kBoard = 1,  ///< One row for the whole board.
  kSides = 2,  ///< A row for each side, which does not depend on who is on roll.
};

inline constexpr int kBoardInputs = 352;

/// The first four checkers on a point have an input each, and the rest share one.
inline constexpr int kPlanes = 5;
inline constexpr int kSideCheckerInputs = kPlanes * kColumns;
inline constexpr int kCheckerInputs = 2 * kSideCheckerInputs;

/// The input that the `nth` checker on a point raises by one. Row 0 is the side on roll.
constexpr int checker_input(int row, Point point, int nth) {
  return (((row * kPlanes) + std::min(nth, kPlanes) - 1) * kColumns) + point;
}

/// Writes kCheckerInputs inputs: the pruning network's.
void encode_checkers(const Board& board, std::uint8_t* inputs);

/// Writes input set 1. Checkers that the rules leave out of the game count as borne off.
template <Game G>
void encode_board(const G& game, const Board& board, std::uint8_t* inputs);

/// Writes input set 2: kSideInputs for the side on roll, and as many for the other.
template <Game G>
void encode_sides(const G& game, const Board& board, std::uint8_t* inputs);

/// As encode_sides() for each of up to kMostBoardsEncoded boards, and far quicker for many. It may
/// write all kMostBoardsEncoded rows.
void encode_batch(const Rules& rules, std::span<const Board* const> boards, std::uint8_t* inputs);

/// The most that each of a side's inputs can be, after those of its checkers.
std::span<const std::uint8_t> feature_limits(Variant variant);

/// The rule options that are inputs. The others hardly change what a position is worth.
constexpr std::array<std::uint8_t, 7> rule_inputs(const Rules& rules) {
  const auto absent_beyond = [&](int count) {
    return static_cast<std::uint8_t>(std::max(kMaxCheckers - rules.checkers - count, 0));
  };
  return {absent_beyond(0),
          absent_beyond(6),
          absent_beyond(11),
          static_cast<std::uint8_t>(rules.block == BlockRule::kHome),
          static_cast<std::uint8_t>(rules.block == BlockRule::kNever),
          static_cast<std::uint8_t>(rules.block == BlockRule::kFree),
          static_cast<std::uint8_t>(rules.second_from_head == SecondFromHead::kAnyDouble)};
}

/// A network may have an upper stack for each of these.
enum class Phase : std::uint8_t {
  kContact,
  kBlocked,  ///< Five or more closed points in a row stand before a checker.
  kRace,
};
inline constexpr int kPhaseCount = 3;

/// The closed points ahead of a side's last checker.
template <Game G>
constexpr PointSet obstacles(const Side& side, const Side& opponent) {
  return kTrack & ~G::open_against(opponent) & below(side.rearmost());
}

template <Game G>
constexpr Phase phase_of(const Board& board) {
  if (!G::in_contact(board)) {
    return Phase::kRace;
  }
  const auto walled_in = [](const Side& side, const Side& opponent) {
    const PointSet closed = obstacles<G>(side, opponent);
    const PointSet pairs = closed & (closed >> 1);
    return pairs & (pairs >> 2) & (closed >> 4);
  };
  const PointSet walls = walled_in(board.mine, board.theirs) | walled_in(board.theirs, board.mine);
  return walls != 0 ? Phase::kBlocked : Phase::kContact;
}

}  // namespace nardy
