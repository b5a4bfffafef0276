// Backgammon: opposite directions, hits, the bar and the triple win.
#pragma once

#include "rules/rules.hpp"
#include "rules/walker.hpp"

namespace nardy {

inline constexpr auto kReversedBytes = [] {
  std::array<std::uint8_t, 256> reversed{};
  for (std::size_t byte = 1; byte < reversed.size(); ++byte) {
    reversed[byte] = static_cast<std::uint8_t>((reversed[byte >> 1] >> 1) | (byte << 7));
  }
  return reversed;
}();

class Backgammon {
 public:
  static constexpr Variant kVariant = Variant::kBackgammon;
  static constexpr bool kHits = true;
  static constexpr bool kHasHeadRule = false;
  static constexpr bool kHasBlockRule = false;
  static constexpr int kLargestWin = 3;
  static constexpr int kCheckersToClose = 2;

  explicit Backgammon(const Rules& rules) : rules_(rules) {}
  [[nodiscard]] const Rules& rules() const { return rules_; }

  /// The other side's name for a point on the board.
  static constexpr Point facing(Point point) { return kBar - point; }

  /// The other side's view of a set of points; the bar is dropped.
  static constexpr PointSet facing_set(PointSet set) {
    const auto reversed = [&](int first) -> PointSet {
      return kReversedBytes[(set >> first) & 0xFFU];
    };
    return (reversed(1) << 17) | (reversed(9) << 9) | (reversed(17) << 1);
  }

  /// The points on which a play lands, in the other side's numbering.
  static constexpr PointSet facing_landings(Play play) {
    PointSet landings = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      const Step step = Play(play.bits() >> shift).last();
      landings |= only(facing(step.from - step.die));
    }
    return landings & kTrack;
  }

  /// Where a side may land, in its own numbering.
  static constexpr PointSet open_against(const Side& opponent) {
    return kTrack & ~facing_set(opponent.stacked);
  }

  /// Whether a checker can still be blocked or hit.
  static constexpr bool in_contact(const Board& board) {
    return board.mine.rearmost() + board.theirs.rearmost() > kBar;
  }

  /// What a side pays if the other bears off its last checker now.
  static constexpr int points_lost(const Side& loser) {
    if (loser.off() > 0) {
      return 1;
    }
    return loser.rearmost() >= facing(kHomeEdge) ? 3 : 2;
  }

  /// Makes one step for the side on roll, which stays on roll.
  static constexpr void step(Board& board, Step step) {
    const Point to = step.to();
    board.mine.move(step.from, to);
    if (contains(board.theirs.occupied & kTrack, facing(to))) {
      board.theirs.move(facing(to), kBar);
    }
  }

  /// The game must not be over.
  static void generate(const Board& board, Dice dice, PlayList& plays) {
    Walker(board.mine, open_against(board.theirs), facing_set(board.theirs.blots()))
        .generate(dice, plays);
  }

 private:
  Rules rules_;
};

}  // namespace nardy
