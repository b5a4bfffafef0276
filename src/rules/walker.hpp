// The movement that both games share: steps, bearing off, and each result of a roll once.
#pragma once

#include "rules/board.hpp"
#include "rules/dice.hpp"
#include "rules/play.hpp"
#include "rules/tally.hpp"

namespace nardy {

/// A side as layers: `[n]` holds the points with more than n checkers. Counts are tracked up to
/// 4, which is enough for four steps.
class Layers {
 public:
  explicit Layers(const Side& side)
      : sets_{side.occupied, side.stacked, Tally(side).more_than(2), Tally(side).more_than(3)} {}

  [[nodiscard]] PointSet occupied() const { return sets_[0]; }

  /// Leaves at most `limit` checkers on the head, 1 or 2, and says whether there were more.
  bool trim_head(int limit) {
    const bool more = contains(limit == 1 ? sets_[1] : sets_[2], kHead);
    sets_[1] &= limit == 1 ? ~only(kHead) : ~PointSet{0};
    sets_[2] &= ~only(kHead);
    sets_[3] &= ~only(kHead);
    return more;
  }

  /// `source` is a set of one point.
  [[nodiscard]] Layers after(PointSet source, int die) const {
    const PointSet landing = (source >> die) & kTrack;
    Layers next = *this;
    next.sets_[0] = (sets_[0] & (sets_[1] | ~source)) | landing;
    next.sets_[1] = (sets_[1] & (sets_[2] | ~source)) | (sets_[0] & landing);
    next.sets_[2] = (sets_[2] & (sets_[3] | ~source)) | (sets_[1] & landing);
    return next;
  }

 private:
  std::array<PointSet, 4> sets_;
};

/// Walks one side's checkers through a roll, on masks alone. It knows nothing of six-blocks.
///
/// Take checkers on 24 and 13, a roll of 6-5, and point 7 closed:
///
///     occupied            {24, 13}
///     open << 6           every point but 13, from which a 6 would land on 7
///     sources(6)          {24}, the points in both sets
///     after 24/18         {18, 13}, and sources(5) is both of them
///
/// So one fan holds the stem 24/18 and the last steps {18, 13}: the plays 24/13 and 24/18 13/8.
/// With the 5 first, 24/19/13 and 13/8 24/18 give those results again. Only 13/8/2 is new, and
/// it makes a second fan.
class Walker {
 public:
  /// `open` holds the points where the side may land, and `targets` those where it would hit.
  Walker(const Side& side, PointSet open, PointSet targets)
      : layers_(side), open_(open), targets_(targets) {}

  /// Lets at most `limit` checkers leave the head: 1 or 2.
  void limit_head(int limit) { held_ = layers_.trim_head(limit) ? only(kHead) : 0; }

  /// The points from which `die` can be played now.
  [[nodiscard]] PointSet sources(int die) const { return sources(layers_, die); }

  /// Valid for up to four steps from the side that the walker was made with.
  [[nodiscard]] Walker after(Step step) const {
    Walker next = *this;
    next.layers_ = layers_.after(only(step.from), step.die);
    return next;
  }

  /// Fills `plays` with the fullest plays that `keep` leaves in the list.
  ///
  /// That is the duty to play the whole roll, or else the larger die. `keep` sees the plays of one
  /// kind at a time, from the fullest down.
  template <typename Filter>
  void generate(Dice dice, PlayList& plays, Filter&& keep) const {
    plays.clear();
    const auto found = [&] {
      keep(plays);
      return !plays.empty();
    };
    if (dice.is_double()) {
      // clang-format off
      add_repeats<4>(dice.high, plays);  if (found()) { return; }
      add_repeats<3>(dice.high, plays);  if (found()) { return; }
      add_repeats<2>(dice.high, plays);  if (found()) { return; }
      add_repeats<1>(dice.high, plays);  if (found()) { return; }
    } else {
      add_pairs(dice, plays);            if (found()) { return; }
      add_repeats<1>(dice.high, plays);  if (found()) { return; }
      add_repeats<1>(dice.low, plays);   if (found()) { return; }
      // clang-format on
    }
    plays.add(Play::none());
  }

  void generate(Dice dice, PlayList& plays) const {
    generate(dice, plays, [](PlayList&) {});
  }

 private:
  [[nodiscard]] PointSet sources(const Layers& layers, int die) const {
    const PointSet occupied = layers.occupied();
    const PointSet movers = occupied & (open_ << die);
    if (((occupied | held_) & ~kHome) != 0) {
      return contains(occupied, kBar) ? movers & only(kBar) : movers;
    }
    return movers | (occupied < only(die) ? std::bit_floor(occupied) : occupied & only(die));
  }

  template <int Steps>
  void add_repeats(int die, PlayList& plays) const {
    add_repeats<Steps>(die, layers_, ~PointSet{0}, Play::none(), plays);
  }

  /// Steps of one die in falling order of source, which reaches each result exactly once.
  template <int Steps>
  void add_repeats(int die, Layers layers, PointSet allowed, Play stem, PlayList& plays) const {
    const PointSet from = sources(layers, die) & allowed;
    if constexpr (Steps == 1) {
      plays.add({.stem = stem, .die = die, .sources = from});
    } else {
      for (const Point source : Each(from)) {
        add_repeats<Steps - 1>(die, layers.after(only(source), die), below(source + 1),
                               stem.then({.from = source, .die = die}), plays);
      }
    }
  }

  /// Both dice of a non-double: the high die first, then what only the other order reaches.
  void add_pairs(Dice dice, PlayList& plays) const {
    const auto [high, low] = dice;
    // One checker has two routes over both dice. They are one play unless either hits on the way.
    const PointSet same_by_both_routes = ~((targets_ << high) | (targets_ << low));
    PointSet routed = 0;

    const PointSet high_first = sources(high);
    for (const Point source : Each(high_first)) {
      const Step step{.from = source, .die = high};
      PointSet second = sources(layers_.after(only(source), high), low);
      second &= ~((routed & same_by_both_routes & only(source)) >> high);
      routed |= ((second << high) & only(source)) | (second & (only(source) << low));
      plays.add({.stem = Play::none().then(step), .die = low, .sources = second});
    }
    routed &= same_by_both_routes;

    // Bearing off with the low die first never gives anything new.
    PointSet low_first = sources(low) & ~below(low + 1);
    const PointSet outside = (layers_.occupied() | held_) & ~kHome;
    if (!contains(outside, kBar) && (outside & (outside - 1)) != 0) {
      // With no checker to enter or bear off, the order matters only if one checker plays both
      // dice.
      low_first &= ~routed & ~(high_first << low) & (open_ << (high + low));
    }
    for (const Point source : Each(low_first)) {
      const Step step{.from = source, .die = low};
      const PointSet known = high_first | ((routed & only(source)) >> low);
      const PointSet second = sources(layers_.after(only(source), low), high) & ~known;
      plays.add({.stem = Play::none().then(step), .die = high, .sources = second});
    }
  }

  Layers layers_;
  PointSet open_;
  PointSet targets_;
  PointSet held_ = 0;  ///< Checkers that cannot move this turn, yet still forbid bearing off.
};

}  // namespace nardy
