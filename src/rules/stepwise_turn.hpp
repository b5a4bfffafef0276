// A turn that is played one step at a time, and can only end in a legal play.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "rules/game.hpp"

namespace nardy {

/// Offers exactly those steps with which some order of some legal play goes on.
///
/// The generator says how much of the roll must be played. It lists each result in one order only,
/// so the steps themselves come from a search, which stops at the first way to finish.
class StepwiseTurn {
 public:
  /// The game must not be over.
  template <Game G>
  StepwiseTurn(const G& game, const Board& board, Dice dice)
      : board_(board),
        dice_(dice),
        footing_{.walker = Walker(board.mine, G::open_against(board.theirs), 0),
                 .counts = Tally(board.mine)} {
    if constexpr (G::kHasHeadRule) {
      head_allowance_ = game.head_limit(board, dice);
      footing_.walker.limit_head(head_allowance_);
    }
    if constexpr (G::kHasBlockRule) {
      forbidden_ = game.forbidden_blocks(board);
      block_in_passing_ = game.rules().block_in_passing;
    }
    unplayed_[dice.high - 1] = unplayed_[dice.low - 1] = dice.is_double() ? 4 : 1;

    PlayList plays;
    game.generate(board, dice, plays);
    const Play fullest = plays[0];
    steps_due_ = fullest.size();
    if (steps_due_ == 1) {
      offer(fullest.last().die);
    } else {
      offer_unplayed();
    }
  }

  /// After the steps so far. The mover is still on roll.
  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] Dice dice() const { return dice_; }

  /// How often each face, from 1 to 6, is left in the roll, whether or not it can be played.
  [[nodiscard]] const std::array<std::uint8_t, kFaces>& unplayed() const { return unplayed_; }

  /// How many more checkers may leave the head. 0 in a game without that rule.
  [[nodiscard]] int head_allowance() const { return head_allowance_; }

  /// True from the start for a lost turn.
  [[nodiscard]] bool complete() const { return steps_due_ == 0; }

  /// The points from which `die` may be played next.
  [[nodiscard]] PointSet sources(int die) const { return sources_[die - 1]; }

  template <Game G>
  void take(Step step) {
    assert(contains(sources(step.die), step.from));
    G::step(board_, step);
    footing_ = footing_.after(step);
    head_allowance_ -= static_cast<int>(G::kHasHeadRule && step.from == kHead);
    --unplayed_[step.die - 1];
    --steps_due_;
    offer_unplayed();
  }

 private:
  /// The walker knows where steps can start, but not every point held, as the block rule must.
  struct Footing {
    Walker walker;
    Tally counts;

    [[nodiscard]] Footing after(Step step) const {
      return {.walker = walker.after(step), .counts = counts + change_of(step)};
    }
  };

  void offer_unplayed() {
    sources_ = {};
    if (complete()) {
      return;
    }
    if (unplayed_[dice_.high - 1] > 0) {
      offer(dice_.high);
    }
    if (!dice_.is_double() && unplayed_[dice_.low - 1] > 0) {
      offer(dice_.low);
    }
  }

  void offer(int die) {
    PointSet offered = 0;
    for (const Point source : Each(footing_.walker.sources(die))) {
      offered |= can_finish(footing_, {.from = source, .die = die}, steps_due_) ? only(source) : 0;
    }
    sources_[die - 1] = offered;
  }

  /// Whether `steps` steps, of which `first` is the first, can be played within the block rule.
  [[nodiscard]] bool can_finish(const Footing& before, Step first, int steps) const {
    const Footing now = before.after(first);
    const bool judged = forbidden_ != 0 && (steps == 1 || !block_in_passing_);
    if (judged && (LongNardy::blocks(now.counts.more_than(0)) & forbidden_) != 0) {
      return false;
    }
    if (steps == 1) {
      return true;
    }
    const int die = dice_.high + dice_.low - first.die;
    for (const Point source : Each(now.walker.sources(die))) {
      if (can_finish(now, {.from = source, .die = die}, steps - 1)) {
        return true;
      }
    }
    return false;
  }

  Board board_;
  Dice dice_;
  Footing footing_;
  std::array<PointSet, kFaces> sources_{};
  std::array<std::uint8_t, kFaces> unplayed_{};
  bool block_in_passing_ = false;
  PointSet forbidden_ = 0;
  int head_allowance_ = 0;
  int steps_due_ = 0;
};

}  // namespace nardy
