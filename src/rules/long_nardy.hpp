// Long nardy: one direction, no hits, the head rule and the six-block.
#pragma once

#include "rules/rules.hpp"
#include "rules/walker.hpp"

namespace nardy {

class LongNardy {
 public:
  static constexpr Variant kVariant = Variant::kLongNardy;
  static constexpr bool kHits = false;
  static constexpr bool kHasHeadRule = true;
  static constexpr bool kHasBlockRule = true;
  static constexpr int kLargestWin = 2;
  static constexpr int kCheckersToClose = 1;

  explicit LongNardy(const Rules& rules) : rules_(rules) {}
  [[nodiscard]] const Rules& rules() const { return rules_; }

  /// The other side's name for a point on the board.
  static constexpr Point facing(Point point) {
    return point > kHalfLap ? point - kHalfLap : point + kHalfLap;
  }

  /// The other side's view of a set of points.
  static constexpr PointSet facing_set(PointSet set) {
    return ((set >> kHalfLap) | (set << kHalfLap)) & kTrack;
  }

  /// Where a side may land, in its own numbering.
  static constexpr PointSet open_against(const Side& opponent) {
    return kTrack & ~facing_set(opponent.occupied);
  }

  /// Whether a checker can still stand in another's way. The near halves do not overlap.
  static constexpr bool in_contact(const Board& board) {
    return (board.mine.occupied | board.theirs.occupied) >= only(kHalfLap + 1);
  }

  /// What a side pays if the other bears off its last checker now.
  static constexpr int points_lost(const Side& loser) { return loser.off() > 0 ? 1 : 2; }

  /// Makes one step for the side on roll, which stays on roll.
  static constexpr void step(Board& board, Step step) { board.mine.move(step.from, step.to()); }

  /// How many checkers may leave the head on this roll.
  [[nodiscard]] int head_limit(const Board& board, Dice dice) const {
    if (dice.is_double() && rules_.second_from_head == SecondFromHead::kAnyDouble) {
      return 2;
    }
    if (!dice.is_double() || board.mine.count[kHead] != rules_.checkers) {
      return 1;
    }
    const int die = dice.high;
    PointSet path = 0;
    for (int steps = 1; steps <= dice.steps(); ++steps) {
      path |= only(kHead) >> (steps * die);
    }
    const bool blocked = rules_.second_from_head == SecondFromHead::kBlocked &&
                         (path & facing_set(board.theirs.occupied)) != 0;
    return die == 6 || die == 4 || die == 3 || blocked ? 2 : 1;
  }

  /// The blocks that a side on these points holds, each by its lowest point on the other's track.
  static constexpr PointSet blocks(PointSet occupied) { return runs_of_six(facing_set(occupied)); }

  /// The blocks that the side on roll may not make this turn, named as in blocks().
  [[nodiscard]] PointSet forbidden_blocks(const Board& board) const {
    const Point leader = board.theirs.off() > 0 ? kOff : lowest(board.theirs.occupied);
    PointSet forbidden = 0;
    switch (rules_.block) {
      case BlockRule::kAhead: forbidden = below(leader); break;
      case BlockRule::kHome: forbidden = leader > kHomeEdge ? kTrack : 0; break;
      case BlockRule::kNever: forbidden = kTrack; break;
      case BlockRule::kFree: break;
    }
    return forbidden & ~blocks(board.mine.occupied);
  }

  /// The game must not be over.
  void generate(const Board& board, Dice dice, PlayList& plays) const {
    const PointSet open = open_against(board.theirs);
    Walker walker(board.mine, open, 0);
    walker.limit_head(head_limit(board, dice));

    const PointSet at_risk = forbidden_blocks(board) & blocks(reach(board.mine, open, dice));
    if (at_risk != 0 && can_fill(board.mine, at_risk, dice)) {
      generate_around(at_risk, board.mine, walker, dice, plays);
    } else {
      walker.generate(dice, plays);
    }
  }

 private:
  static constexpr int kHalfLap = 12;

  /// Every point that the side holds or might come to hold during this roll.
  static constexpr PointSet reach(const Side& side, PointSet open, Dice dice) {
    PointSet points = side.occupied;
    for (int steps = dice.steps(); steps > 0; --steps) {
      points |= ((points >> dice.high) | (points >> dice.low)) & open;
    }
    return points;
  }

  /// Whether the roll has a step for each gap in one of the blocks.
  static constexpr bool can_fill(const Side& side, PointSet wanted, Dice dice) {
    const PointSet gaps = ~facing_set(side.occupied);
    bool fillable = false;
    for (const Point first : Each(wanted)) {
      fillable |= size_of(gaps & between(first, first + 5)) <= dice.steps();
    }
    return fillable;
  }

  /// The slow path, for a roll that might make one of the `forbidden` blocks.
  void generate_around(PointSet forbidden, const Side& side, Walker walker, Dice dice,
                       PlayList& plays) const;

  Rules rules_;
};

}  // namespace nardy
